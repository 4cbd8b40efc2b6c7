//! How close a condition comes to holding.
