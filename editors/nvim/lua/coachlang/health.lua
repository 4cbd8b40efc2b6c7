local M = {}

---@return string?
local function program()
  local command = vim.lsp.config.coachlang.cmd
  return type(command) == "table" and command[1] or nil
end

--- What to do, if the server is missing.
---@return string?
function M.missing_server()
  local name = program()
  if name and vim.fn.executable(name) == 0 then
    return ("`%s` is not on PATH. In a checkout of coachlang, run: cargo install --locked --path server"):format(
      name
    )
  end
end

function M.check()
  vim.health.start("Server")
  local problem, name = M.missing_server(), program()
  if problem then
    vim.health.error(problem)
  elseif name then
    local version = vim.system({ name, "--version" }, { text = true }):wait().stdout or ""
    vim.health.ok(("%s at %s"):format(vim.trim(version), vim.fn.exepath(name)))
  end
  vim.health.info(("%d running"):format(#vim.lsp.get_clients({ name = "coachlang" })))

  vim.health.start("Highlighting")
  local parser = require("coachlang.parser")
  if parser.load() then
    vim.health.ok("the tree-sitter parser is loaded")
  elseif parser.problem then
    vim.health.warn(
      "no tree-sitter parser, because " .. parser.problem,
      "The syntax file serves instead."
    )
  else
    vim.health.info("the tree-sitter parser is built when a .clang file is first opened")
  end
end

return M
