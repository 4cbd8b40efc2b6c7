--- `:ClangPitch`: the server's text picture, in a split that follows the cursor.
local M = {}

local WIDEST = 79
--- Half of the length and of the width of the pitch with its margin.
local GROUND = { 57.5, 39 }
local WAYS = { h = { -1, 0 }, j = { 0, 1 }, k = { 0, -1 }, l = { 1, 0 } }
local ARROWS = { h = "<Left>", j = "<Down>", k = "<Up>", l = "<Right>" }

---@type integer?
local picture = nil
--- Answers may overtake each other; only that to the last request is shown.
local requests = 0
--- The window whose cursor the picture follows.
---@type integer?
local source = nil
---@type coachlang.Scene
local scene = {}
--- Where the picture has the ball while the situation has none.
---@type number[]?
local drawn_ball = nil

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
  source = vim.bo.filetype == "clang" and vim.api.nvim_get_current_win() or source
  if not (window and source and vim.api.nvim_win_is_valid(source)) then
    return
  end
  local buffer = vim.api.nvim_win_get_buf(source)
  if vim.bo[buffer].filetype ~= "clang" then
    return
  end
  local client = vim.lsp.get_clients({ name = "coachlang", bufnr = buffer })[1]
  if not client then
    return show("The coachlang server is not running. See :checkhealth coachlang")
  end
  -- The picture is a third as high as it is wide, and its key needs some lines.
  local columns =
    math.min(vim.api.nvim_win_get_width(window), 3 * (vim.api.nvim_win_get_height(window) - 4))
  local params = vim.tbl_extend(
    "force",
    vim.lsp.util.make_position_params(source, client.offset_encoding),
    { columns = math.max(columns, 1) },
    scene
  )
  requests = requests + 1
  local request = requests
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request("coachlang/pitch", params, function(failure, result)
    if request == requests then
      show(failure and failure.message or result and result.text or "")
      drawn_ball = result and result.ball ~= vim.NIL and result.ball or nil
    end
  end, buffer)
end

---@param keys string
---@param way integer[]
---@param metres integer
local function map_move(keys, way, metres)
  vim.keymap.set("n", keys, function()
    local situation = scene.situation or {}
    local from, to = situation.ball or drawn_ball or { 0, 0 }, {}
    for axis, limit in ipairs(GROUND) do
      to[axis] = math.max(-limit, math.min(limit, from[axis] + way[axis] * metres * vim.v.count1))
    end
    situation.ball, scene.situation = to, situation
    refresh()
  end, { buffer = picture, desc = "Move the ball" })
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

---@param flags string[]
function M.open(flags)
  local stated, mistake = require("coachlang.situation").parse(flags)
  if not stated then
    return vim.notify("ClangPitch: " .. mistake, vim.log.levels.ERROR)
  end
  scene = stated
  if not (picture and vim.api.nvim_buf_is_valid(picture)) then
    picture = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(picture, "coachlang://pitch")
    vim.bo[picture].bufhidden = "wipe"
    vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = picture, desc = "Close the pitch" })
    for key, way in pairs(WAYS) do
      map_move(key, way, 1)
      map_move(ARROWS[key], way, 1)
      map_move(key:upper(), way, 5)
    end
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
