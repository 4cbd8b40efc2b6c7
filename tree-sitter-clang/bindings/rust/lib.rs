//! The tree-sitter grammar of CLang, the RoboCup 2D soccer coach language.
//!
//! ```
//! let mut parser = tree_sitter::Parser::new();
//! parser.set_language(&tree_sitter_clang::LANGUAGE.into()).unwrap();
//! let tree = parser.parse("(rule (on all))", None).unwrap();
//! assert_eq!(tree.root_node().to_sexp(), "(source_file (message (switch (constant))))");
//! ```

use tree_sitter_language::LanguageFn;

unsafe extern "C" {
    fn tree_sitter_clang() -> *const ();
}

/// The grammar, for `tree_sitter::Parser::set_language`.
// SAFETY: the function is the one that the tree-sitter command line generated.
pub const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_clang) };

/// The static description of the grammar's nodes, as JSON.
pub const NODE_TYPES: &str = include_str!("../../src/node-types.json");

/// Syntax highlighting.
pub const HIGHLIGHTS_QUERY: &str = include_str!("../../queries/highlights.scm");

/// What can be folded.
pub const FOLDS_QUERY: &str = include_str!("../../queries/folds.scm");

/// What indents its contents.
pub const INDENTS_QUERY: &str = include_str!("../../queries/indents.scm");

/// Variables and their scopes.
pub const LOCALS_QUERY: &str = include_str!("../../queries/locals.scm");

/// Definitions and references, for code navigation.
pub const TAGS_QUERY: &str = include_str!("../../queries/tags.scm");

/// Text objects.
pub const TEXTOBJECTS_QUERY: &str = include_str!("../../queries/textobjects.scm");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_query_fits_the_grammar() {
        for source in [
            HIGHLIGHTS_QUERY,
            FOLDS_QUERY,
            INDENTS_QUERY,
            LOCALS_QUERY,
            TAGS_QUERY,
            TEXTOBJECTS_QUERY,
        ] {
            assert!(
                tree_sitter::Query::new(&LANGUAGE.into(), source)
                    .unwrap()
                    .pattern_count()
                    > 0
            );
        }
    }
}
