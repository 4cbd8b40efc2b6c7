//! The situations in which scripts are worth trying.
