vim.filetype.add({
  extension = {
    ---@param path string
    ---@return string?
    clang = function(path)
      -- A file named just `.clang` belongs to other tools.
      return vim.fs.basename(path) ~= ".clang" and "clang" or nil
    end,
    rcl = "clanglog",
  },
})
