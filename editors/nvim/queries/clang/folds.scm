; Generated from tree-sitter-clang/queries/folds.scm.

[
  (command)
  (message)
  (definition)
  (rule)
  (token)
  (condition)
  (directive)
] @fold
