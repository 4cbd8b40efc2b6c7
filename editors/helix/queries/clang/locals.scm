; Generated from tree-sitter-clang/queries/locals.scm.

[
  (definition)
  (rule)
  (token)
] @local.scope

(condition ["bowner" "ppos"] (set (identifier) @local.definition.variable))

(condition "unum" . (identifier) @local.definition.variable)

(set (identifier) @local.reference)

(point (identifier) @local.reference)
