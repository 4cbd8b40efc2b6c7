---@param module string
---@param name string
---@return function
local function lazily(module, name)
  return function(...)
    return require("coachlang." .. module)[name](...)
  end
end

---@type vim.lsp.Config
return {
  cmd = { "coachlang", "lsp" },
  filetypes = { "clang", "clanglog", "toml" },
  capabilities = {
    workspace = { codeLens = { refreshSupport = true } },
    experimental = { matchChosen = true, saveFiles = true },
  },
  handlers = {
    ["workspace/codeLens/refresh"] = lazily("match", "refresh"),
    ["coachlang/matchChosen"] = lazily("match", "chosen"),
    ["coachlang/save"] = lazily("board", "save"),
  },
  commands = { ["coachlang.openInBrowser"] = lazily("board", "open") },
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
