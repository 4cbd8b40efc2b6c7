//! The tactics board in a browser: the same page and requests as in VS Code, over HTTP on loopback.
//!
//! `site` lets only the page in, `board` holds it to its script, and a `Desk` has the files.

mod board;
mod desk;
mod disk;
mod editor;
mod site;

pub use disk::serve_file;
pub use editor::{Boards, OPEN, action};
