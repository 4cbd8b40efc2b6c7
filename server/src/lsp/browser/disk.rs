//! A board with no editor. It follows the files on disk, and writes each drag at once.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use coachlang_core::host::{FileSystem, Loaded, Stamp};
use coachlang_core::syntax::{Edit, Source, apply_edits};
use parking_lot::Mutex;
use tokio::sync::watch;
use tower_lsp_server::ls_types::*;

use super::board::Board;
use super::desk::Desk;
use super::site::Site;
use crate::disk::write::{self, Outcome};
use crate::disk::{Disk, Text, resolve};
use crate::lsp::convert::Lines;
use crate::lsp::uri;
use crate::lsp::workspace::{Snapshot, Workspace};

const POLL: Duration = Duration::from_millis(200);

/// Serves until the process ends. `announce` is given the address.
pub fn serve_file(
    script: &Path,
    recording: Option<&Path>,
    announce: impl FnOnce(&str) -> Result<()>,
) -> Result<std::convert::Infallible> {
    let (files, script) = (Arc::new(Disk::default()), resolve(script));
    let mut workspace = Workspace::new(files.clone());
    workspace.abilities.versioned_edits = true;
    let desk = Arc::new(OnDisk {
        files,
        script: script.clone(),
        state: Mutex::new((workspace, None)),
        stirs: watch::Sender::default(),
    });
    desk.snapshot()?;
    let board = Board::new(desk.clone(), uri::from_path(&script));
    if let Some(path) = recording {
        crate::disk::recording::open(path)?;
        board.choose_recording(uri::from_path(&resolve(path)));
    }
    announce(&Site::start()?.add(Arc::new(board))?)?;
    loop {
        std::thread::sleep(POLL);
        desk.stirs.send_replace(());
    }
}

struct OnDisk {
    files: Arc<Disk>,
    script: PathBuf,
    /// The script is its one buffer, with the stamp that its file had.
    state: Mutex<(Workspace, Option<Stamp>)>,
    stirs: watch::Sender<()>,
}

impl Desk for OnDisk {
    fn snapshot(&self) -> Result<Snapshot> {
        let ((workspace, read), path) = (&mut *self.state.lock(), &self.script);
        let stamp = self.files.stamp(path);
        if stamp.is_none() || stamp != *read {
            let text = self.files.read(path);
            let text = text.with_context(|| format!("cannot read {}", path.display()))?;
            workspace.open(uri::from_path(path), 0, &text);
            *read = stamp;
        }
        Ok(workspace.snapshot())
    }

    fn stirs(&self) -> watch::Receiver<()> {
        self.stirs.subscribe()
    }

    fn apply(&self, edit: WorkspaceEdit, seen: &Loaded) -> Result<()> {
        let changes = match edit.document_changes {
            Some(DocumentChanges::Edits(changes)) => changes,
            // The one other operation makes a test file, which its edit will do.
            Some(DocumentChanges::Operations(all)) => {
                Vec::from_iter(all.into_iter().filter_map(|it| match it {
                    DocumentChangeOperation::Edit(change) => Some(change),
                    DocumentChangeOperation::Op(_) => None,
                }))
            }
            None => Vec::new(),
        };
        for change in changes {
            let path = uri::to_path(&change.text_document.uri).context("that is no file")?;
            let edits = change.edits.into_iter().map(|edit| match edit {
                OneOf::Left(edit) => edit,
                OneOf::Right(annotated) => annotated.text_edit,
            });
            edit_file(&path, edits, seen)
                .with_context(|| format!("cannot change {}", path.display()))?;
        }
        Ok(())
    }

    fn save(&self, _: Vec<Uri>) -> Result<()> {
        Ok(())
    }

    fn reveal(&self, _: Uri, _: Range) -> Result<()> {
        Ok(())
    }
}

fn edit_file(path: &Path, edits: impl Iterator<Item = TextEdit>, seen: &Loaded) -> Result<()> {
    const SAVED_MEANWHILE: &str = "it was saved meanwhile";
    let mut files = seen.script.files().iter();
    let seen = files.find(|file| file.path.as_deref() == Some(path));
    if seen.is_none() && !path.try_exists()? {
        std::fs::File::create_new(path)?;
    }
    let old = Text::read(path)?;
    if let Some(reason) = old.unclean {
        bail!(reason);
    }
    ensure!(
        seen.is_none_or(|file| file.document.source().rope() == &old.text),
        SAVED_MEANWHILE
    );

    let source = Source::new(&old.text);
    let lines = Lines::new(&source, &Default::default());
    let edits = edits.map(|edit| {
        let text = edit.new_text.replace('\n', source.line_break());
        Edit::replace(lines.span(edit.range), text)
    });
    let new = apply_edits(&old.text, &Vec::from_iter(edits));
    let outcome = write::rewrite(path, &old.restore(&old.text), &old.restore(&new))?;
    ensure!(outcome == Outcome::Written, SAVED_MEANWHILE);
    Ok(())
}
