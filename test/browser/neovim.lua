-- Uses each feature through Neovim's own client, and writes what it saw to result.json.
local function wait_until(description, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. description)
end
local function get_line(number)
  return vim.fn.getline(number)
end
local function select_item(pattern)
  vim.ui.select = function(items, options, on_choice)
    for _, item in ipairs(items) do
      if options.format_item(item):find(pattern) then return on_choice(item) end
    end
  end
end

local function run()
  local observed = {}
  if vim.lsp.config then
    dofile('init.lua')
  else
    local client = vim.lsp.start_client({ cmd = { 'hreflens', 'lsp', '--stdio' }, root_dir = vim.fn.getcwd() })
    local function attach(event) vim.lsp.buf_attach_client(event.buf, client) end
    vim.api.nvim_create_autocmd('FileType', { pattern = 'html', callback = attach })
  end
  vim.cmd('edit index.html')
  local page = vim.api.nvim_get_current_buf()

  wait_until('diagnostics', function() return #vim.diagnostic.get(page) > 0 end)
  local problem = vim.diagnostic.get(page)[1]
  observed.diagnostic = { problem.code, problem.lnum, problem.col }

  vim.fn.cursor(2, 12)
  vim.lsp.buf.hover()
  wait_until('the hover', function() return #vim.api.nvim_list_wins() > 1 end)
  local float = vim.api.nvim_list_wins()[2]
  observed.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, -1, true), '\n')
  vim.api.nvim_win_close(float, true)

  vim.lsp.buf.definition()
  wait_until('the definition', function() return vim.api.nvim_get_current_buf() ~= page end)
  observed.definition = { vim.fn.expand('%:.'), vim.fn.line('.') }
  vim.api.nvim_set_current_buf(page)

  vim.fn.cursor(2, 23)
  vim.lsp.buf.rename('setup')
  wait_until('the rename', function() return get_line(2):find('#setup') end)

  select_item('logo%.png')
  vim.fn.cursor(3, 20)
  vim.lsp.buf.code_action()
  wait_until('the quick fix', function() return get_line(3):find('logo%.png') end)
  wait_until('its problem to go', function() return #vim.diagnostic.get(page) == 0 end)

  local at = { textDocument = { uri = vim.uri_from_bufnr(page) }, position = { line = 1, character = 14 } }
  local _, response = next(vim.lsp.buf_request_sync(page, 'textDocument/completion', at, 30000))
  observed.completion = response.result[1].textEdit.newText

  local command = { command = 'hreflens.server.convert', arguments = { 'rootRelative', at.textDocument.uri } }
  if vim.lsp.config then
    vim.cmd('HreflensConvert rootRelative')
  else
    vim.lsp.buf.execute_command(command)
  end
  wait_until('the conversion', function() return get_line(2):find('"/docs') end)

  os.remove('logo.png')
  vim.cmd('silent wall')
  wait_until('the deleted file', function() return #vim.diagnostic.get(page) == 1 end)
  return observed
end

local ok, observed = pcall(run)
vim.fn.writefile({ vim.json.encode(ok and observed or { failure = observed }) }, 'result.json')
vim.cmd('qall!')
