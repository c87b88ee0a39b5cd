-- Drives `uai lsp` through Neovim's own client, once the manual's lines have been run. cmd/uai/editors_test.go starts
-- it in a copy of editors/testdata.

local function expect(what, got, want)
  assert(vim.deep_equal(got, want), ('%s: got %s, want %s'):format(what, vim.inspect(got), vim.inspect(want)))
end

local function await(what, holds)
  assert(vim.wait(30000, holds, 10), 'still waiting for ' .. what)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
end

-- Puts text on line 8, and the cursor after so many bytes of it.
local function type_line(text, bytes)
  vim.api.nvim_buf_set_lines(0, 7, 8, true, { text })
  vim.api.nvim_win_set_cursor(0, { 8, bytes })
end

local function ask(method, more)
  local params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 30000)))
  assert(answer.result, vim.inspect(answer))
  return answer.result
end

local function main()
  vim.o.virtualedit = 'onemore'
  vim.cmd('edit ai/lib/guard.yaml')
  local guard = vim.api.nvim_get_current_buf()
  local start = '          - log: "😴 é {'

  type_line(start .. 'helth}"', 0)
  await('the mistake', function() return #vim.diagnostic.get(guard) > 0 end)
  local mistake = vim.diagnostic.get(guard)[1]
  expect('the mistake', { mistake.lnum, mistake.col, mistake.end_col }, { 7, #start, #start + #'helth' })

  type_line(start .. 'max(1, hea', #start + #'max(1, hea')
  local offers = vim.tbl_filter(function(item) return item.label == 'health' end, ask('textDocument/completion').items)
  vim.lsp.util.apply_text_edits({ offers[1].textEdit }, guard, 'utf-16')
  expect('the completed line', lines(guard)[8], start .. 'max(1, health')

  type_line(start .. 'health}"', #start)
  await('the mistake to go', function() return #vim.diagnostic.get(guard) == 0 end)
  vim.lsp.buf.definition()
  await('the jump', function() return vim.api.nvim_get_current_buf() ~= guard end)
  expect('the declaration', { vim.fn.expand('%:t'), vim.api.nvim_win_get_cursor(0) }, { 'root.yaml', { 4, 2 } })

  vim.lsp.util.apply_workspace_edit(ask('textDocument/rename', { newName = 'vigor' }), 'utf-16')
  expect('the root', { lines(0)[4]:match('%a+'), lines(0)[6]:match('data: {(%a+)') }, { 'vigor', 'vigor' })
  expect('the included file', { lines(guard)[6], lines(guard)[8] },
    { '          - when: vigor < 50', start .. 'vigor}"' })

  -- Neovim holds back a buffer's changes for a moment, unless something is asked about it.
  vim.lsp.buf_request_sync(guard, 'textDocument/codeLens', { textDocument = { uri = vim.uri_from_bufnr(guard) } }, 30000)
  expect('the test', ask('workspace/executeCommand', ask('textDocument/codeLens')[1].command).passed, true)
end

local passed, failure = xpcall(main, debug.traceback)
if not passed then
  io.stderr:write(failure, '\n')
end
vim.cmd(passed and 'qall!' or 'cquit')
