--- `:ClangMatch`: chooses a match, shows the server's lenses, and dims the rules that never held.
---
--- The lenses are drawn here: Neovim's own lag behind a key, and miss edits of used files.
local M = {}

local namespace = vim.api.nvim_create_namespace("coachlang.match")
--- The id of each buffer's last request.
---@type table<integer, integer?>
local requests = {}
--- The clients that have a match, by their ids.
---@type table<integer, boolean>
local has_match = {}

vim.api.nvim_set_hl(0, "ClangNeverHeld", { link = "DiagnosticUnnecessary", default = true })

---@param buffer integer
---@param lenses lsp.CodeLens[]
---@param encoding "utf-8"|"utf-16"|"utf-32"
local function draw(buffer, lenses, encoding)
  ---@param position lsp.Position
  ---@return integer
  local function column(position)
    local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1]
    return vim.str_byteindex(line or "", encoding, position.character, false)
  end

  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  ---@type table<integer, string>
  local titles = {}
  for _, lens in ipairs(lenses) do
    local start = lens.range.start
    local before = titles[start.line] and titles[start.line] .. " | "
      or (" "):rep(vim.fn.indent(start.line + 1))
    titles[start.line] = before .. lens.command.title
    ---@type lsp.Range?
    local dim = vim.tbl_get(lens --[[@as table]], "data", "dim")
    if dim then
      vim.api.nvim_buf_set_extmark(buffer, namespace, dim.start.line, column(dim.start), {
        end_row = dim["end"].line,
        end_col = column(dim["end"]),
        hl_group = "ClangNeverHeld",
        priority = vim.hl.priorities.diagnostics - 1,
        strict = false,
      })
    end
  end
  if vim.lsp.codelens.is_enabled and vim.lsp.codelens.is_enabled({ bufnr = buffer }) then
    return
  end
  for row, title in pairs(titles) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, {
      virt_lines = { { { title, "LspCodeLens" } } },
      virt_lines_above = true,
      strict = false,
    })
  end
  -- A line above the first is out of sight until the window is scrolled.
  for _, window in ipairs(titles[0] and vim.fn.win_findbuf(buffer) or {}) do
    if vim.fn.line("w0", window) == 1 then
      vim.fn.win_execute(window, "call winrestview({'topfill': 1})")
    end
  end
end

---@param client vim.lsp.Client
---@param buffer integer
local function update(client, buffer)
  if vim.bo[buffer].filetype ~= "clang" then
    return
  end
  local tick, earlier = vim.b[buffer].changedtick, requests[buffer]
  if earlier and client.requests[earlier] then
    client:cancel_request(earlier)
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  local _, id
  _, id = client:request("textDocument/codeLens", params, function(_, lenses)
    if id ~= requests[buffer] or not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    if tick ~= vim.b[buffer].changedtick then
      return update(client, buffer)
    end
    vim.api.nvim_buf_call(buffer, function()
      draw(buffer, lenses or {}, client.offset_encoding)
    end)
  end, buffer)
  requests[buffer] = id
end

--- The handler of `workspace/codeLens/refresh`.
---@type lsp.Handler
function M.refresh(failure, result, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  if client then
    for buffer in pairs(client.attached_buffers) do
      update(client, buffer)
    end
  end
  local own = vim.lsp.handlers[context.method]
  return own and own(failure, result, context) or vim.NIL
end

--- The handler of `coachlang/matchChosen`.
---@type lsp.Handler
function M.chosen(_, params, context)
  has_match[context.client_id] = type(params.match) == "table"
end

local group = vim.api.nvim_create_augroup("coachlang_match", {})
vim.api.nvim_create_autocmd(
  { "TextChanged", "TextChangedI", "TextChangedP", "BufEnter", "LspAttach" },
  {
    group = group,
    callback = function(event)
      local client = vim.lsp.get_clients({ name = "coachlang", bufnr = event.buf })[1]
      if client and has_match[client.id] then
        update(client, event.buf)
      end
    end,
  }
)
vim.api.nvim_create_autocmd("LspDetach", {
  group = group,
  callback = function(event)
    if has_match[event.data.client_id] then
      vim.api.nvim_buf_clear_namespace(event.buf, namespace, 0, -1)
    end
  end,
})

--- The server asks for what the arguments leave out.
---@param command vim.api.keyset.create_user_command.command_args
function M.choose(command)
  local client = vim.lsp.get_clients({ name = "coachlang", bufnr = 0 })[1]
  local file, team, extra = unpack(command.fargs)
  if not client then
    local text = "The coachlang server is not running. See :checkhealth coachlang"
    return vim.notify(text, vim.log.levels.ERROR)
  elseif extra then
    local text = "Give a recording and a team. Write a space in a path as `\\ `."
    return vim.notify(text, vim.log.levels.ERROR)
  end
  local wish = {
    scriptUri = vim.uri_from_bufnr(0),
    uri = file and vim.uri_from_fname(vim.fn.fnamemodify(file, ":p")),
    team = team,
  }
  local name = command.bang and "coachlang.unsetMatch" or "coachlang.setMatch"
  client:exec_cmd({ title = "ClangMatch", command = name, arguments = { wish } }, { bufnr = 0 })
end

return M
