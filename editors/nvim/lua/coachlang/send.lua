--- `:ClangSend TEAM [FLAG…]`: `coachlang send` on this file, in a terminal.
local M = {}

---@param arguments string[] the team, and then any flags of the command
function M.run(arguments)
  local file = vim.api.nvim_buf_get_name(0)
  local command = vim.lsp.config.coachlang.cmd
  local binary = type(command) == "table" and command[1] or "coachlang"
  if vim.bo.modified or not vim.uv.fs_stat(file) then
    return vim.notify("Write the script, and then send it.", vim.log.levels.ERROR)
  elseif vim.fn.executable(binary) == 0 then
    return vim.notify("coachlang was not found. See :checkhealth coachlang", vim.log.levels.ERROR)
  end
  local has_team = not vim.startswith(arguments[1], "-")
  local call = vim.list_extend({ binary, "send", file, has_team and "--team" or nil }, arguments)

  local buffer = vim.api.nvim_create_buf(true, true)
  vim.api.nvim_open_win(buffer, true, { split = "below", height = 12 })
  vim.fn.jobstart(call, { term = true })
  -- A session that is restored runs the command in the name of a `term://` buffer again.
  vim.api.nvim_buf_set_name(buffer, "coachlang://send/" .. buffer)
  local old_name = vim.fn.bufnr("#")
  if old_name > 0 and vim.startswith(vim.api.nvim_buf_get_name(old_name), "term://") then
    vim.api.nvim_buf_delete(old_name, { force = true })
  end
  -- With the cursor on its last line, a terminal follows the output.
  vim.cmd("normal! G")
  vim.cmd.wincmd("p")
end

return M
