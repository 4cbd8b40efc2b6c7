; Generated from tree-sitter-clang/queries/textobjects.scm.

; A definition counts as a function, and a message as a class.
(definition) @function.around

(definition name: (_) (_) @function.inside . ")")

(message) @class.around

(message (_)+ @class.inside)

[
  (condition)
  (directive)
  (action)
  (region)
  (point)
  (set)
] @parameter.inside

(comment) @comment.around
