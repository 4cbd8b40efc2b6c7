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
