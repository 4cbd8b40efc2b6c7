//! `check` on command logs, and the model of the server.
