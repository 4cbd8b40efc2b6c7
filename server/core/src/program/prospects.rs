//! What undecided rules may tell.
