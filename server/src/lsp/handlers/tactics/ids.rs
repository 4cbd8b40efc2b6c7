//! What a client calls a text and its rules from one request to the next.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use coachlang_core::analysis::{File, NodeId, Script};

/// Changes with the text of any file of the script, and so with the meaning of a handle. To open
/// or close a file does not change it.
pub fn revision(script: &Script) -> String {
    let messages = script.files().iter().flat_map(File::messages);
    let hash = messages.fold(0, |hash, message| {
        FxBuildHasher.hash_one((hash, &message.text))
    });
    format!("{hash:x}")
}

/// Names a rule for as long as the revision stays.
pub fn rule_id(origin: NodeId) -> u64 {
    u64::from(origin.message.raw()) << 24 | u64::from(origin.element.raw())
}
