// Finds jaxlint and starts its language server, which does all the work.
const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const PROBE_MILLISECONDS = 30000;
const NOT_FOUND =
  "jaxlint was not found. Install it in the selected Python environment, or set `jaxlint.path`.";

let client;
let python; // The selected interpreter.
let restarting = Promise.resolve();

function firstFolder() {
  return vscode.workspace.workspaceFolders?.[0]?.uri;
}

async function pythonEnvironments() {
  try {
    return (await vscode.extensions.getExtension("ms-python.python")?.activate())?.environments;
  } catch {
    return undefined; // jaxlint may still be on PATH.
  }
}

async function selectedPython(environments) {
  const active = environments?.getActiveEnvironmentPath(firstFolder());
  const resolved = active && (await environments.resolveEnvironment(active).catch(() => undefined));
  return resolved?.executable.uri?.fsPath;
}

function isJaxlint([program, ...words], cwd) {
  const options = { cwd, timeout: PROBE_MILLISECONDS };
  return new Promise((resolve) => {
    execFile(program, [...words, "server", "--help"], options, (error) => resolve(!error));
  });
}

async function findJaxlint(cwd) {
  const path = vscode.workspace.getConfiguration("jaxlint").get("path");
  // Without `-P`, a file of the workspace such as `random.py` would be imported, and so run.
  const inEnvironment = python ? [[python, "-P", "-m", "jaxlint"]] : [];
  for (const command of path ? [[path]] : [...inEnvironment, ["jaxlint"]]) {
    if (await isJaxlint(command, cwd)) return command;
  }
  vscode.window.showWarningMessage(path ? `jaxlint.path is not jaxlint: ${path}` : NOT_FOUND);
}

function options() {
  const { select, extendSelect, ignore } = vscode.workspace.getConfiguration("jaxlint");
  return { select, extendSelect, ignore, python };
}

async function stop() {
  const running = client;
  client = undefined;
  await running?.dispose().catch(() => {}); // It may have crashed.
}

async function start(environments, outputChannel) {
  python = await selectedPython(environments);
  const cwd = firstFolder()?.fsPath;
  const found = await findJaxlint(cwd);
  if (!found) return;
  const [command, ...words] = found;
  outputChannel.info(`Starting ${found.join(" ")} server`);
  const schemes = ["file", "untitled", "vscode-notebook-cell"];
  client = new LanguageClient(
    "jaxlint",
    { command, args: [...words, "server"], options: { cwd } },
    {
      documentSelector: schemes.map((scheme) => ({ scheme, language: "python" })),
      initializationOptions: options,
      outputChannel,
    },
  );
  await client.start();
}

function verifyAtCursor() {
  const editor = vscode.window.activeTextEditor;
  if (!client) return vscode.window.showWarningMessage(NOT_FOUND);
  if (!editor) return;
  const convert = client.code2ProtocolConverter;
  const cursor = convert.asTextDocumentPositionParams(editor.document, editor.selection.active);
  return vscode.commands.executeCommand("jaxlint.verify", cursor);
}

async function activate(context) {
  const output = vscode.window.createOutputChannel("jaxlint", { log: true });
  const environments = await pythonEnvironments();
  const restart = () => {
    restarting = restarting
      .then(stop)
      .then(() => start(environments, output))
      .catch((error) => output.error(error));
    return restarting;
  };
  const reconfigure = (change) => {
    if (change.affectsConfiguration("jaxlint.path")) {
      restart();
    } else if (change.affectsConfiguration("jaxlint")) {
      const settings = { jaxlint: options() };
      client?.sendNotification("workspace/didChangeConfiguration", { settings });
    }
  };
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("jaxlint.verifyAtCursor", verifyAtCursor),
    vscode.commands.registerCommand("jaxlint.restart", restart),
    vscode.workspace.onDidChangeConfiguration(reconfigure),
  );
  if (environments) context.subscriptions.push(environments.onDidChangeActiveEnvironmentPath(restart));
  await restart();
}

module.exports = { activate, deactivate: stop };
