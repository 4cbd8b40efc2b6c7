; Generated from tree-sitter-clang/queries/highlights.scm.

; Later patterns win.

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

(rule_kind) @keyword

(command keyword: _ @keyword)

(message keyword: _ @keyword)

(definition keyword: _ @keyword)

(switch keyword: _ @keyword)

(version keyword: _ @keyword)

(token keyword: _ @keyword)

(directive keyword: _ @keyword)

(condition keyword: _ @function.builtin)

(action keyword: _ @function.builtin)

(region keyword: _ @function.builtin)

(point keyword: _ @function.builtin)

(counter) @variable.builtin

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
