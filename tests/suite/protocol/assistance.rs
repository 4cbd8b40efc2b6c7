//! Completion and code actions.

mod actions;
mod completion;

use super::capable;
use crate::support::Folder;
use crate::support::client::{Client, uri};

/// A client in the folder, with one of its files open.
fn editing_in(folder: &Folder, name: &str) -> (Client, String) {
    let (mut client, file) = (
        Client::start(&[&folder.path("")], capable()),
        uri(&folder.path(name)),
    );
    client.open(&file, &folder.read(name));
    (client, file)
}
