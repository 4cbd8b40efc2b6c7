---@param name string
---@return lsp.Handler
local function of_match(name)
  return function(...)
    return require("coachlang.match")[name](...)
  end
end

---@type vim.lsp.Config
return {
  cmd = { "coachlang", "lsp" },
  filetypes = { "clang", "clanglog", "toml" },
  capabilities = {
    workspace = { codeLens = { refreshSupport = true } },
    experimental = { matchChosen = true },
  },
  handlers = {
    ["workspace/codeLens/refresh"] = of_match("refresh"),
    ["coachlang/matchChosen"] = of_match("chosen"),
  },
  ---@param buffer integer
  ---@param start fun(root?: string)
  root_dir = function(buffer, start)
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
    local is_our_toml = name == "coachlang.toml" or vim.endswith(name:lower(), ".test.toml")
    if vim.bo[buffer].filetype ~= "toml" or is_our_toml then
      start(vim.fs.root(buffer, { ".git" }) or vim.fs.root(buffer, { "coachlang.toml" }))
    end
  end,
}
