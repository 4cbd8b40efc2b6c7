---@type vim.lsp.Config
return {
  cmd = { "coachlang", "lsp" },
  filetypes = { "clang", "toml" },
  ---@param buffer integer
  ---@param start fun(root?: string)
  root_dir = function(buffer, start)
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
    if vim.bo[buffer].filetype == "clang" or name == "coachlang.toml" then
      start(vim.fs.root(buffer, { ".git" }) or vim.fs.root(buffer, { "coachlang.toml" }))
    end
  end,
}
