//! Which file uses which, in both directions.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

/// A `User` is a file or a buffer.
#[derive(Clone)]
pub(super) struct Graph<User, File> {
    uses: FxHashMap<User, Vec<File>>,
    users: FxHashMap<File, FxHashSet<User>>,
}

impl<User, File> Default for Graph<User, File> {
    fn default() -> Self {
        let (uses, users) = Default::default();
        Self { uses, users }
    }
}

impl<User: Copy + Eq + Hash, File: Copy + Eq + Hash> Graph<User, File> {
    pub fn set(&mut self, user: User, uses: Vec<File>) {
        if self.uses(user) == uses {
            return;
        }
        for old in self.uses.remove(&user).unwrap_or_default() {
            self.users.entry(old).or_default().remove(&user);
        }
        for new in &uses {
            self.users.entry(*new).or_default().insert(user);
        }
        self.uses.insert(user, uses);
    }

    pub fn uses(&self, user: User) -> &[File] {
        self.uses.get(&user).map_or(&[], Vec::as_slice)
    }

    pub fn users(&self, file: File) -> impl Iterator<Item = User> {
        self.users.get(&file).into_iter().flatten().copied()
    }
}

/// The files in `start` and all that `next` leads to from them, each once, the nearest first.
pub(super) fn reach<File: Copy + Eq + Hash>(
    start: impl IntoIterator<Item = File>,
    mut next: impl FnMut(File) -> Vec<File>,
) -> Vec<File> {
    let (mut seen, mut reached) = (FxHashSet::default(), Vec::new());
    let mut found = Vec::from_iter(start);
    for done in 0.. {
        crate::cancel::checkpoint();
        for file in found {
            if seen.insert(file) {
                reached.push(file);
            }
        }
        let Some(&file) = reached.get(done) else {
            break;
        };
        found = next(file);
    }
    reached
}
