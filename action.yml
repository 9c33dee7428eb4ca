name: jaxlint
description: Lint JAX code, and annotate the pull request with the findings.

inputs:
  args:
    description: Paths and options for `jaxlint check`, quoted as in a shell. Nothing is expanded.
    default: ""
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""
  working-directory:
    description: The folder to run in.
    default: "."

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install jaxlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        venv=$(mktemp -d "$RUNNER_TEMP/jaxlint.XXXXXX")
        "$PYTHON" -P -m venv "$venv"
        python=$venv/bin/python
        [[ $RUNNER_OS != Windows ]] || python=$venv/Scripts/python.exe
        "$python" -P -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$python" >>"$GITHUB_OUTPUT"

    # Inputs arrive as variables, never as script text. `-P` keeps the checkout off `sys.path`.
    - id: check
      name: Run jaxlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        "$PYTHON" -P - <<'PYTHON'
        import os, shlex, subprocess, sys

        def check(*options):
            command = [sys.executable, "-P", "-m", "jaxlint", "check", *options]
            return subprocess.run(command, stdin=subprocess.DEVNULL).returncode

        try:
            words = shlex.split(os.environ["ARGS"])
        except ValueError as error:
            sys.exit(f"jaxlint: error: cannot split the input `args`: {error}")
        status = check("--output-format=github", *words)
        if status in (0, 1) and (file := os.environ["SARIF_FILE"]):
            status = check(*words, "--output-format=sarif", f"--output-file={file}") or status
        sys.exit(status)
        PYTHON
