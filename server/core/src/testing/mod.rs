//! Test files: situations, with what the players should be told in them.
