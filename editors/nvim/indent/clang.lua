vim.bo.indentexpr = "v:lua.require'coachlang.indent'.of_line(v:lnum)"
vim.bo.indentkeys = "o,O,!^F"
vim.b.undo_indent = "setlocal indentexpr< indentkeys<"
