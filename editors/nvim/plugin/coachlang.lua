if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("coachlang needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

if vim.g.coachlang_lsp ~= false then
  vim.lsp.enable("coachlang")
end

vim.api.nvim_create_autocmd("User", {
  group = vim.api.nvim_create_augroup("coachlang", {}),
  pattern = "TSUpdate",
  callback = function()
    require("coachlang.parser").register()
  end,
})
