--- `:ClangPitch`: the server's text picture, in a split that follows the cursor.
local M = {}

local WIDEST = 79

---@type integer?
local picture = nil
--- Answers may overtake each other; only that to the last request is shown.
local requests = 0

---@param text string
local function show(text)
  if picture and vim.api.nvim_buf_is_valid(picture) then
    vim.bo[picture].modifiable = true
    vim.api.nvim_buf_set_lines(picture, 0, -1, false, vim.split(text, "\n"))
    vim.bo[picture].modifiable = false
  end
end

local function refresh()
  local window = picture and vim.fn.win_findbuf(picture)[1]
  if not window or vim.bo.filetype ~= "clang" then
    return
  end
  local client = vim.lsp.get_clients({ name = "coachlang", bufnr = 0 })[1]
  if not client then
    return show("The coachlang server is not running. See :checkhealth coachlang")
  end
  -- The picture is a third as high as it is wide, and its key needs some lines.
  local columns =
    math.min(vim.api.nvim_win_get_width(window), 3 * (vim.api.nvim_win_get_height(window) - 4))
  local params = vim.tbl_extend(
    "force",
    vim.lsp.util.make_position_params(0, client.offset_encoding),
    { columns = math.max(columns, 1) }
  )
  requests = requests + 1
  local request = requests
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request("coachlang/pitch", params, function(failure, result)
    if request == requests then
      show(failure and failure.message or result and result.text or "")
    end
  end, 0)
end

---@param window integer
local function decorate(window)
  local options = {
    number = false,
    relativenumber = false,
    wrap = false,
    list = false,
    spell = false,
    signcolumn = "no",
    foldcolumn = "0",
    winfixwidth = true,
  }
  for option, value in pairs(options) do
    vim.api.nvim_set_option_value(option, value, { win = window, scope = "local" })
  end
  local colours = {
    Comment = "[─│┌┐└┘├┤┬┴┼·]",
    DiagnosticInfo = "░",
    DiagnosticWarn = "[▒•~←↑→↓↖↗↘↙]",
    DiagnosticError = "×",
    Number = "\\d",
  }
  for group, pattern in pairs(colours) do
    vim.fn.matchadd(group, pattern, 10, -1, { window = window })
  end
end

function M.open()
  if not (picture and vim.api.nvim_buf_is_valid(picture)) then
    picture = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(picture, "coachlang://pitch")
    vim.bo[picture].bufhidden = "wipe"
    vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = picture, desc = "Close the pitch" })
  end
  if #vim.fn.win_findbuf(picture) == 0 then
    local width = math.max(41, math.min(WIDEST, math.floor(vim.o.columns / 2)))
    decorate(vim.api.nvim_open_win(picture, false, { split = "right", width = width }))
  end
  local group = vim.api.nvim_create_augroup("coachlang_pitch", {})
  local events =
    { "CursorMoved", "CursorMovedI", "TextChanged", "BufEnter", "WinResized", "LspAttach" }
  vim.api.nvim_create_autocmd(events, { group = group, callback = vim.schedule_wrap(refresh) })
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = picture,
    callback = function()
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
  refresh()
end

return M
