--- `:ClangBuild`: the lines to send, in a split, or what prevents them, in the quickfix list.
local M = {}

---@class coachlang.Built
---@field script? string
---@field report string[]
---@field errors { location: lsp.Location, message: string }[]

---@param built coachlang.Built
---@param encoding "utf-8"|"utf-16"|"utf-32"
local function list_errors(built, encoding)
  local items = {}
  for index, found in ipairs(built.errors) do
    local item = vim.lsp.util.locations_to_items({ found.location }, encoding)[1]
    items[index] = vim.tbl_extend("force", item, { text = found.message, type = "E" })
  end
  vim.fn.setqflist({}, " ", { title = "ClangBuild: built nothing", items = items })
  vim.cmd("botright copen")
end

---@param built coachlang.Built
local function show(built)
  local buffer = vim.api.nvim_create_buf(false, true)
  local lines = vim.split(built.script, "\n", { trimempty = true })
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.api.nvim_open_win(buffer, true, { split = "below" })
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].syntax = "clang"
  if #built.report > 0 then
    vim.notify("To suit the server, the build " .. table.concat(built.report, "; "))
  end
end

---@param server string?
function M.run(server)
  -- With its real number, Neovim sends the buffer's last edits before the request.
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = "coachlang", bufnr = buffer })[1]
  if not client then
    local advice = "The coachlang server is not running. See :checkhealth coachlang"
    return vim.notify(advice, vim.log.levels.ERROR)
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(), server = server }
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request("coachlang/build", params, function(failure, built)
    if failure then
      vim.notify("ClangBuild: " .. failure.message, vim.log.levels.ERROR)
    elseif built and #built.errors > 0 then
      list_errors(built, client.offset_encoding)
    elseif built then
      show(built)
    end
  end, buffer)
end

return M
