//! Gathers a file, its settings and the files that it uses into a script.

use std::path::Path;
use std::sync::Arc;

use super::buffers::{BufferId, Kept};
use super::content::{FileId, Parsed};
use super::graph::reach;
use super::loaded::Loaded;
use super::loader::{Loader, Obstacle, Walk};
use super::snapshot::Snapshot;
use crate::analysis::{File, ImportError, ImportErrorKind, Script};
use crate::language::limits;
use crate::model::Document;
use crate::settings::{CONFIG_NAME, Settings};
use crate::syntax::Span;

/// The files of a script in the order of sending, before any name is resolved.
pub type Parts = Vec<Arc<File>>;

impl Snapshot {
    /// A buffer's script. It is the same `Arc` until a file of it changes.
    pub fn load(&self, buffer: BufferId) -> Option<Arc<Loaded>> {
        Some(self.keep(buffer)?.loaded.clone())
    }

    pub(super) fn keep(&self, buffer: BufferId) -> Option<Arc<Kept>> {
        let (parsed, slot) = (self.parsed(buffer)?, &self.buffers.get(buffer).kept);
        let listed = self.store.listed.read().clone();
        let is_good = |kept: &Arc<Kept>| {
            let mut read = kept.read.iter();
            read.all(|(file, content)| Arc::ptr_eq(content, &self.content(*file)))
                && (kept.listed.as_ref()).is_none_or(|old| Arc::ptr_eq(old, &listed))
        };
        let kept = slot.lock().clone();
        if let Some(kept) = kept.filter(is_good) {
            return Some(kept);
        }
        let (mut loader, home) = (Loader::new(self, true), self.home(buffer));
        let loaded = self.gather(&mut loader, parsed, self.file_of(buffer), home.as_deref());
        let mut errors = loaded.script.import_errors.iter();
        let lacks_file = errors.any(|error| error.kind == ImportErrorKind::Unreadable);
        let kept = Arc::new(Kept {
            loaded: Arc::new(loaded),
            read: loader.read,
            listed: lacks_file.then_some(listed),
        });
        *slot.lock() = Some(kept.clone());
        Some(kept)
    }

    /// Compares with the disk each file that these buffers and their scripts stand on.
    pub fn poll(&self, buffers: impl IntoIterator<Item = BufferId>) {
        let mut files = rustc_hash::FxHashSet::default();
        for buffer in buffers.into_iter().map(|id| self.buffers.get(id)) {
            files.extend(buffer.real_file());
            if let Some(kept) = &*buffer.kept.lock() {
                files.extend(kept.read.keys());
            }
        }
        for file in files {
            self.verify(file);
        }
    }

    /// The script of a file, and the other files that were looked at for it, found or not.
    pub fn load_file(&self, file: FileId) -> Option<(Loaded, Vec<FileId>)> {
        self.verify(file);
        let (mut loader, content) = (Loader::new(self, true), self.content(file));
        let path = self.path(file);
        let loaded = self.gather(&mut loader, content.script()?, Some(file), path.parent());
        Some((loaded, loader.read.into_keys().collect()))
    }

    /// The script that a file has with this text. It is parsed once if other files use it, and
    /// not kept otherwise.
    pub fn load_text(&self, path: &Path, text: &str) -> Loaded {
        let file = self.id(path);
        let shared = self.is_used(file).then(|| self.content(file));
        let shared = shared.as_ref().and_then(|content| content.script());
        match shared.filter(|parsed| parsed.document.source().rope() == text) {
            Some(parsed) => self.gather(
                &mut Loader::new(self, false),
                parsed,
                Some(file),
                path.parent(),
            ),
            None => self.load_document(Document::new(text), Some(file), path.parent()),
        }
    }

    /// The script of a document that stands for `file`, if any, and lies in `folder`.
    pub fn load_document(
        &self,
        document: Document,
        file: Option<FileId>,
        folder: Option<&Path>,
    ) -> Loaded {
        let parsed = self.store.parse(Arc::new(document), folder);
        self.gather(&mut Loader::new(self, false), &parsed, file, folder)
    }

    /// A buffer's script, and each other script that shares a file with it, directly or through
    /// yet others. A file has the same document in all of them.
    pub fn load_with_relatives(&self, buffer: BufferId) -> Option<(Arc<Loaded>, Vec<Parts>)> {
        self.scan();
        let (kept, own) = (self.keep(buffer)?, Some(self.buffers.get(buffer).file));
        let mut loader = Loader::new(self, false);
        loader.read = kept.read.clone();
        loader
            .read
            .extend(own.zip(self.buffers.get(buffer).content().cloned()));
        let start = own.into_iter().chain(self.parsed(buffer)?.uses());
        let related = reach(start, |file| [self.uses(file), self.users(file)].concat());

        let mut scripts = Vec::new();
        for file in related.into_iter().filter(|file| Some(*file) != own) {
            crate::cancel::checkpoint();
            let content = loader.content(file);
            if let Some(parsed) = content.script().filter(|parsed| !parsed.imports.is_empty()) {
                let mut walk = Walk::default();
                loader.take_in(&mut walk, file, parsed);
                scripts.push(walk.used);
            }
        }
        Some((kept.loaded.clone(), scripts))
    }

    pub(super) fn gather(
        &self,
        loader: &mut Loader,
        main: &Parsed,
        file: Option<FileId>,
        folder: Option<&Path>,
    ) -> Loaded {
        let config = folder.map(|folder| self.id(&folder.join(CONFIG_NAME)));
        let settings = main.settings(loader.settings(config), self.overrides.target);
        let (mut walk, mut used, mut errors) = (Walk::from(file), Vec::new(), Vec::new());
        for import in &main.imports {
            loader.follow(&mut walk, None, import);
            for part in walk.used.drain(..) {
                let mut part = File::clone(&part).for_players(settings.players);
                part.imported_at = Some(import.span);
                used.push(part);
            }
            if let Some(obstacle) = walk.obstacle.take() {
                errors.push(self.explain(obstacle, import.span, file, folder));
            }
        }
        let path = file.map(|file| self.path(file).to_path_buf());
        let main =
            File::new(path, main.document.clone(), settings.target).for_players(settings.players);
        let script = Script::new(used, main, errors);
        let settings = Settings {
            is_stand_in: loader.config_error.is_some(),
            ..settings
        };
        Loaded::new(script, settings, loader.config_error.take())
    }

    fn explain(
        &self,
        obstacle: Obstacle,
        span: Span,
        main: Option<FileId>,
        folder: Option<&Path>,
    ) -> ImportError {
        let name = |file: FileId| {
            let path = self.path(file);
            path.file_name().unwrap_or_default().display().to_string()
        };
        let mut likely = None;
        let (kind, reason) = match obstacle {
            Obstacle::Loop(ring) => {
                let ring = Vec::from_iter(ring.into_iter().map(name)).join(" → ");
                let reason = format!("these files use each other in a loop: {ring}");
                (ImportErrorKind::Loop, reason)
            }
            Obstacle::TooMany(file) => {
                let (name, limit) = (name(file), limits::USED_FILES);
                let reason = format!("`{name}` is past the limit of {limit} used files");
                (ImportErrorKind::Unreadable, reason)
            }
            Obstacle::Unreadable {
                user,
                import,
                reason,
            } => {
                if user.is_none() {
                    likely = folder.and_then(|folder| self.likely_path(&import, main, folder));
                }
                let by = user.map(|user| format!(", which `{}` uses", name(user)));
                let (written, by) = (import.written, by.unwrap_or_default());
                let reason = format!("cannot read `{written}`{by}: {reason}");
                (ImportErrorKind::Unreadable, reason)
            }
            Obstacle::Refused(file, line) => {
                let reason = format!("`{}` has a refused message on line {line}", name(file));
                (ImportErrorKind::Refused, reason)
            }
        };
        ImportError {
            span,
            kind,
            reason: reason.replace(char::is_control, "\u{FFFD}"),
            likely,
        }
    }
}
