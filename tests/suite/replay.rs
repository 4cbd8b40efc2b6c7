//! `coachlang replay`, and the readers of recordings.
