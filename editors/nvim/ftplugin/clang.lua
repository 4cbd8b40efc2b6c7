vim.bo.commentstring = "# %s"
vim.bo.comments = ":#"
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = 2

vim.api.nvim_buf_create_user_command(0, "ClangPitch", function(command)
  require("coachlang.pitch").open(command.fargs)
end, {
  nargs = "*",
  complete = function(word)
    return require("coachlang.situation").complete(word)
  end,
  desc = "Show the pitch in a split that follows the cursor",
})

vim.api.nvim_buf_create_user_command(0, "ClangBoard", function()
  require("coachlang.board").open()
end, { desc = "Open the tactics board in a browser" })

vim.api.nvim_buf_create_user_command(0, "ClangBuild", function(command)
  require("coachlang.build").run(command.fargs[1])
end, {
  nargs = "?",
  complete = function()
    return { "19", "11" }
  end,
  desc = "Open the lines to send to a server",
})

vim.api.nvim_buf_create_user_command(0, "ClangSend", function(command)
  require("coachlang.send").run(command.fargs)
end, { nargs = "+", desc = "Send this script to a team, as its online coach" })

vim.api.nvim_buf_create_user_command(0, "ClangMatch", function(command)
  require("coachlang.match").choose(command)
end, {
  nargs = "*",
  bang = true,
  complete = "file",
  desc = "Show what each rule did in a recorded match; with ! no longer",
})

vim.b.undo_ftplugin = "setlocal commentstring< comments< expandtab< shiftwidth< softtabstop<"
  .. " | delcommand -buffer ClangPitch | delcommand -buffer ClangBuild"
  .. " | delcommand -buffer ClangSend | delcommand -buffer ClangMatch"
  .. " | delcommand -buffer ClangBoard | call v:lua.vim.treesitter.stop()"

require("coachlang.parser").highlight(vim.api.nvim_get_current_buf())

local problem = vim.g.coachlang_lsp ~= false and require("coachlang.health").missing_server()
if problem then
  vim.notify_once(problem, vim.log.levels.WARN)
end
