; Generated from tree-sitter-clang/queries/tags.scm.

(definition "definerule" name: (_) @name) @definition.function

(definition "definer" name: (_) @name) @definition.type

(definition ["definec" "defined" "definea"] name: (_) @name) @definition.constant

(switch (identifier) @name) @reference.call

(rule (identifier) @name) @reference.call

(list (identifier) @name) @reference.call
