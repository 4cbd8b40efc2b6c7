; Generated from tree-sitter-clang/queries/textobjects.scm.

; A definition counts as a function, and a message as a class.
(definition) @function.outer

(definition name: (_) (_) @function.inner . ")")

(message) @class.outer

(message (_)+ @class.inner)

[
  (condition)
  (directive)
  (action)
  (region)
  (point)
  (set)
] @parameter.inner

(comment) @comment.outer
