//! The players' library.
