//! Command logs on disk.
