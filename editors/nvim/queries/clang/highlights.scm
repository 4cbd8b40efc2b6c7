; Generated from tree-sitter-clang/queries/highlights.scm.

; Later patterns win. A keyword is the node after `(`, so a new one needs no change here.

(comment) @comment

(string) @string

(integer) @number

(real) @number.float

(identifier) @variable

[
  (operator)
  (comparison)
] @operator

[
  (team)
  (play_mode)
  (constant)
] @constant.builtin

(counter) @variable.builtin

(rule_kind) @keyword

(command ["say" "hear"] @keyword)

(message "(" . _ @keyword)

(definition "(" . _ @keyword)

(switch "(" . _ @keyword)

(version "ver" @keyword)

(token "clear" @keyword)

(directive "(" . _ @keyword)

((condition "(" . _ @function.builtin)
  (#match? @function.builtin "^[a-z]+$")
  (#not-eq? @function.builtin "time"))

(action "(" . _ @function.builtin)

(region "(" . _ @function.builtin)

(point "pt" @function.builtin)

[
  "("
  ")"
  "{"
  "}"
] @punctuation.bracket

; Names, by kind. Regions:
(definition "definer" (string) @type)

(condition ["bpos" "ppos"] (string) @type)

(action (string) @type)

(region (string) @type)

; Conditions:
(definition "definec" (string) @property)

(condition ["and" "or" "not"] (string) @property)

; Directives. The first argument of a rule or token is a condition:
(definition "defined" (string) @function.macro)

(rule (string) @function.macro)

(token (string) @function.macro)

(rule . (string) @property)

(token . (integer) . (string) @property)

; Actions:
(definition "definea" (string) @function.method)

(directive (string) @function.method)

; Rules:
(definition "definerule" (identifier) @label)

(switch (identifier) @label)

(message (identifier) @label)

(rule (identifier) @label)

(list (identifier) @label)

; Variables may be quoted, and ball moves look like variables.
(set (string) @variable)

(point (string) @variable)

(condition "unum" (string) @variable)

((set (identifier) @constant.builtin)
  (#match? @constant.builtin "^[pdcs]+$"))
