//! Situations in which two scripts tell the players different things.
