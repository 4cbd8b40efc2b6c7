--- `:ClangBoard`: the tactics board in a browser. The server serves it, and makes its edits here.
local M = {}

---@param client vim.lsp.Client
---@return lsp.TextDocumentPositionParams
local function cursor(client)
  return vim.lsp.util.make_position_params(0, client.offset_encoding)
end

local function follow_cursor()
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI" }, {
    group = vim.api.nvim_create_augroup("coachlang_board", {}),
    callback = function(event)
      local client = vim.lsp.get_clients({ name = "coachlang", bufnr = event.buf })[1]
      if client and vim.bo[event.buf].filetype == "clang" then
        ---@diagnostic disable-next-line: param-type-mismatch
        client:notify("coachlang/cursor", cursor(client))
      end
    end,
  })
end

--- The code action leads here too.
function M.open()
  local client = vim.lsp.get_clients({ name = "coachlang", bufnr = 0 })[1]
  if not client then
    local advice = "The coachlang server is not running. See :checkhealth coachlang"
    return vim.notify(advice, vim.log.levels.ERROR)
  end
  local params = { command = "coachlang.openInBrowser", arguments = { cursor(client) } }
  client:request("workspace/executeCommand", params, function(failure, board)
    if failure then
      return vim.notify("ClangBoard: " .. failure.message, vim.log.levels.ERROR)
    end
    vim.notify("The tactics board is at " .. board.url)
    follow_cursor()
  end, 0)
end

--- The handler of `coachlang/save`.
---@type lsp.Handler
function M.save(_, params)
  for _, uri in ipairs(params.files) do
    local buffer = vim.uri_to_bufnr(uri)
    if vim.bo[buffer].modified then
      pcall(vim.api.nvim_buf_call, buffer, vim.cmd.write)
    end
    if vim.bo[buffer].modified then
      return false
    end
  end
  return true
end

return M
