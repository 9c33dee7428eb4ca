-- Edit the open file as a user would, and write down what Neovim shows.
local function wait(what, holds)
  assert(vim.wait(120000, holds, 10), "timed out waiting for " .. what)
end

local function shown(count)
  wait(count .. " findings", function() return #vim.diagnostic.get(0) == count end)
  return vim.tbl_map(function(found)
    local line = vim.fn.getline(found.lnum + 1)
    return { found.code, found.lnum + 1, line:sub(found.col + 1, found.end_col) }
  end, vim.diagnostic.get(0))
end

local function act(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return vim.startswith(action.title, title) end,
  })
end

local function session()
  local seen = { opened = shown(1) }

  vim.fn.search("x > 0")
  vim.lsp.buf.hover()
  local window
  wait("the hover", function()
    window = vim.b.lsp_floating_preview
    return window ~= nil
  end)
  seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)

  act("Ignore JAX301 in this statement")
  shown(0)
  vim.cmd("normal! Goy = jax.numpy.ones(3); 'é😀'; y[0] = 2")
  seen.typed = shown(1)
  act("Fix JAX401")
  shown(0)
  seen.lines = vim.api.nvim_buf_get_lines(0, 0, -1, false)
  return seen
end

vim.api.nvim_create_autocmd("VimEnter", {
  callback = vim.schedule_wrap(function()
    local _, result = xpcall(session, function(error) return { error = error } end)
    vim.fn.writefile({ vim.json.encode(result) }, "seen.json")
    vim.cmd("qall!")
  end),
})
