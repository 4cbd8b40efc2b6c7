--- The tree-sitter parser: one on the runtime path, or else one built from this checkout.
local M = {}

local here = vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)) or ""
M.grammar = vim.fs.normalize(vim.fs.dirname(here) .. "/../../../../tree-sitter-clang")

local library = vim.fs.joinpath(vim.fn.stdpath("data") --[[@as string]], "coachlang", "clang.so")
local sources = { M.grammar .. "/src/parser.c", M.grammar .. "/src/scanner.c" }

--- Why the parser could not be built.
---@type string?
M.problem = nil

--- The buffers that wait for a build, while one runs.
---@type integer[]?
local waiting = nil

---@return boolean
local function is_built()
  local built = vim.fn.getftime(library)
  return built >= 0
    and vim.iter(sources):all(function(source)
      return vim.fn.getftime(source) <= built
    end)
end

---@return boolean
function M.load()
  local is_installed = #vim.api.nvim_get_runtime_file("parser/clang.*", false) > 0
  if not is_installed and not is_built() then
    return false
  end
  local ok, loaded =
    pcall(vim.treesitter.language.add, "clang", { path = not is_installed and library or nil })
  M.problem = not ok and tostring(loaded) or M.problem
  return ok and loaded == true
end

---@param done fun()
local function build(done)
  local compiler = vim.iter({ "cc", "gcc", "clang" }):find(function(name)
    return vim.fn.executable(name) == 1
  end)
  if not vim.uv.fs_stat(sources[1]) then
    M.problem = "the grammar is not at " .. M.grammar
  elseif not compiler then
    M.problem = "there is no C compiler on PATH"
  end
  if M.problem then
    return done()
  end
  vim.fn.mkdir(vim.fs.dirname(library), "p")
  -- Another Neovim may be using the library, so it is replaced, not overwritten.
  local fresh = library .. "." .. vim.uv.os_getpid()
  local command =
    { compiler, "-shared", "-fPIC", "-O2", "-I", M.grammar .. "/src", "-o", fresh, unpack(sources) }
  vim.system(command, { text = true }, function(result)
    M.problem = result.code ~= 0 and result.stderr or select(2, vim.uv.fs_rename(fresh, library))
    vim.schedule(done)
  end)
end

--- Starts highlighting as soon as there is a parser. Until then the syntax file serves.
---@param buffer integer
function M.highlight(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) or vim.bo[buffer].filetype ~= "clang" then
    return
  elseif M.load() then
    vim.treesitter.start(buffer, "clang")
  elseif waiting then
    table.insert(waiting, buffer)
  elseif not M.problem then
    waiting = { buffer }
    build(function()
      local buffers = waiting or {}
      waiting = nil
      M.problem = M.problem or not M.load() and "the built parser does not load" or nil
      vim.iter(buffers):each(M.highlight)
    end)
  end
end

--- Lets nvim-treesitter's `:TSInstall clang` find the grammar.
function M.register()
  local ok, parsers = pcall(require, "nvim-treesitter.parsers")
  if ok then
    parsers.clang = { install_info = { path = M.grammar } }
  end
end

return M
