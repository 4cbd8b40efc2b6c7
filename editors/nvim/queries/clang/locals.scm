; Generated from tree-sitter-clang/queries/locals.scm.

[
  (definition)
  (rule)
  (token)
] @local.scope

(condition ["bowner" "ppos"] (set (identifier) @local.definition))

(condition "unum" . (identifier) @local.definition)

(set (identifier) @local.reference)

(point (identifier) @local.reference)
