; Generated from tree-sitter-clang/queries/indents.scm.

; `say` and its message share a line, so they indent once.
[
  (message)
  (definition)
  (switch)
  (rule)
  (token)
  (condition)
  (directive)
  (action)
  (region)
  (point)
  (list)
] @indent.begin
