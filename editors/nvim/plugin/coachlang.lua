if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("coachlang needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

if vim.g.coachlang_lsp ~= false then
  vim.lsp.enable("coachlang")
end

local group = vim.api.nvim_create_augroup("coachlang", {})

-- The server formats only scripts, and `gq` should go on working in the other files that it reads.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local options, clients = vim.bo[event.buf], vim.lsp.get_clients({ bufnr = event.buf })
    local is_alone = #clients == 1 and clients[1].name == "coachlang"
    if is_alone and options.filetype ~= "clang" and options.formatexpr:find("vim.lsp", 1, true) then
      options.formatexpr = ""
    end
  end,
})

vim.api.nvim_create_autocmd("User", {
  group = group,
  pattern = "TSUpdate",
  callback = function()
    require("coachlang.parser").register()
  end,
})
