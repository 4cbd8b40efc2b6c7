//! Follows `uses` from a file, and finds the settings of each.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::content::{Content, FileId, Import, Parsed, Part};
use super::snapshot::Snapshot;
use super::store::Address;
use crate::analysis::File;
use crate::language::{Target, limits};
use crate::settings::{ConfigError, Settings};

/// Why a used file cannot be sent first.
pub(super) enum Obstacle {
    Loop(Vec<FileId>),
    TooMany(FileId),
    Unreadable {
        /// The used file that names it; `None` for the main file.
        user: Option<FileId>,
        import: Import,
        reason: String,
    },
    Refused(FileId, usize),
}

/// Sees one version of each file, for as many scripts as it loads.
pub(super) struct Loader<'a> {
    snapshot: &'a Snapshot,
    /// Whether to compare each file with the disk first.
    verifies: bool,
    pub read: FxHashMap<FileId, Arc<Content>>,
    pub config_error: Option<Box<ConfigError>>,
    /// By the `coachlang.toml` at which the search starts.
    targets: FxHashMap<Option<FileId>, Target>,
}

/// The files of one script, so far.
#[derive(Default)]
pub(super) struct Walk {
    /// In the order of sending.
    pub used: Vec<Arc<File>>,
    /// The first since it was last taken.
    pub obstacle: Option<Obstacle>,
    /// The files being read, each used by the one before.
    chain: Vec<FileId>,
    /// For each file in `chain` or `used`, whether it is in `used`.
    is_done: FxHashMap<FileId, bool>,
}

impl Walk {
    pub fn from(main: Option<FileId>) -> Self {
        Self {
            chain: Vec::from_iter(main),
            is_done: main.into_iter().map(|main| (main, false)).collect(),
            ..Self::default()
        }
    }

    fn meet(&mut self, obstacle: impl FnOnce(&Self) -> Obstacle) {
        if self.obstacle.is_none() {
            self.obstacle = Some(obstacle(self));
        }
    }
}

impl<'a> Loader<'a> {
    pub fn new(snapshot: &'a Snapshot, verifies: bool) -> Self {
        Self {
            snapshot,
            verifies,
            read: FxHashMap::default(),
            config_error: None,
            targets: FxHashMap::default(),
        }
    }

    pub fn content(&mut self, file: FileId) -> Arc<Content> {
        let read = || {
            if self.verifies {
                self.snapshot.verify(file);
            }
            self.snapshot.content(file)
        };
        self.read.entry(file).or_insert_with(read).clone()
    }

    /// The settings of the nearest `coachlang.toml`, from `config` upward.
    pub fn settings(&mut self, mut config: Option<FileId>) -> Settings {
        if let Some(settings) = &self.snapshot.overrides.settings {
            return settings.clone();
        }
        while let Some(file) = config {
            if let Content::Config(found) = &*self.content(file) {
                match &found.settings {
                    Ok(settings) => return settings.clone(),
                    Err(error) => self.config_error.get_or_insert_with(|| error.clone()),
                };
                break;
            }
            config = self.snapshot.store.address(file).config;
        }
        Settings::default()
    }

    /// Adds the file that an import names, after all that it uses.
    pub fn follow(&mut self, walk: &mut Walk, user: Option<FileId>, import: &Import) {
        let file = import.file;
        let ring = |walk: &Walk| {
            let ring = walk.chain.iter().copied().skip_while(|open| *open != file);
            Obstacle::Loop(ring.chain([file]).collect())
        };
        match walk.is_done.get(&file) {
            Some(true) => return,
            Some(false) => return walk.meet(ring),
            None if walk.is_done.len() > limits::USED_FILES => {
                return walk.meet(|_| Obstacle::TooMany(file));
            }
            None => {}
        }
        let content = self.content(file);
        let reason = match content.script_or_reason() {
            Ok(parsed) => return self.take_in(walk, file, parsed),
            Err(reason) => reason,
        };
        walk.meet(|_| Obstacle::Unreadable {
            user,
            import: import.clone(),
            reason: reason.into(),
        });
    }

    pub fn take_in(&mut self, walk: &mut Walk, file: FileId, parsed: &Parsed) {
        walk.is_done.insert(file, false);
        walk.chain.push(file);
        for import in &parsed.imports {
            self.follow(walk, Some(file), import);
        }
        walk.chain.pop();
        walk.is_done.insert(file, true);
        let part = self.part(file, parsed);
        walk.used.push(part.file);
        if let Some(line) = part.refused_line {
            walk.meet(|_| Obstacle::Refused(file, line));
        }
    }

    fn part(&mut self, file: FileId, parsed: &Parsed) -> Part {
        let Address { path, config } = self.snapshot.store.address(file);
        let known = self.targets.get(&config).copied();
        let target = known.unwrap_or_else(|| self.settings(config).target);
        self.targets.insert(config, target);
        let forced = self.snapshot.overrides.target;
        parsed.part(&path, target, forced).clone()
    }
}
