//! Gathers a file's settings and the files that it uses into a script.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{Loaded, normalize, read};
use crate::analysis::{File, ImportError, ImportErrorKind, Script};
use crate::language::{Target, limits};
use crate::lints::{Diagnostic, settings::INVALID_SETTING};
use crate::model::{Document, PragmaKind};
use crate::settings::{CONFIG_NAME, ConfigError, Settings, parse_config};
use crate::syntax::{Source, Span};

/// Where files come from: the disk, or an editor's buffers before it. Paths are normalized.
pub trait Files {
    fn document(&self, path: &Path) -> io::Result<Arc<Document>>;
    fn text(&self, path: &Path) -> io::Result<String>;

    /// The settings of the nearest `coachlang.toml`.
    fn settings(&self, folder: &Path) -> Result<Settings, Box<ConfigError>> {
        for path in folder.ancestors().map(|folder| folder.join(CONFIG_NAME)) {
            let (text, reason) = match self.text(&path) {
                Ok(text) => match parse_config(&text) {
                    Ok(settings) => return Ok(settings),
                    Err(reason) => (text, reason),
                },
                Err(_) if !path.is_file() => continue,
                Err(error) => (
                    String::new(),
                    (Span::default(), format!("cannot read this file: {error}")),
                ),
            };
            let diagnostic = Diagnostic::new(&INVALID_SETTING, reason.0, reason.1);
            return Err(Box::new(ConfigError {
                path,
                source: Source::new(&text),
                diagnostic,
            }));
        }
        Ok(Settings::default())
    }
}

/// Reads each used file once.
#[derive(Default)]
pub struct Disk(Mutex<FxHashMap<PathBuf, Arc<Document>>>);

impl Disk {
    /// Only regular files: a pipe or a device named in a comment could block for ever.
    pub fn read_text(path: &Path) -> io::Result<String> {
        match std::fs::metadata(path)?.is_file() {
            true => Ok(read(path)?.text),
            false => Err(io::Error::other("it is not a file")),
        }
    }
}

impl Files for Disk {
    fn document(&self, path: &Path) -> io::Result<Arc<Document>> {
        let mut known = self
            .0
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        if !known.contains_key(path) {
            known.insert(
                path.into(),
                Arc::new(Document::new(&Self::read_text(path)?)),
            );
        }
        Ok(known[path].clone())
    }

    fn text(&self, path: &Path) -> io::Result<String> {
        Self::read_text(path)
    }
}

/// The files that a document's `uses` comments name, with where each is named.
pub fn used_paths(document: &Document, folder: &Path) -> Vec<(Span, PathBuf)> {
    let mut paths = Vec::new();
    for (index, message) in document.messages().iter().enumerate() {
        for pragma in message
            .pragmas
            .iter()
            .filter(|pragma| pragma.kind == PragmaKind::Uses)
        {
            let written = message.text[pragma.span.range()].replace('\\', "/");
            paths.push((
                pragma.span.in_file(document.start(index)),
                normalize(&folder.join(written)),
            ));
        }
    }
    paths
}

/// The files that a file on disk uses. Only the lines that could say so are parsed.
pub fn uses_on_disk(path: &Path) -> Vec<PathBuf> {
    let text = Disk::read_text(path)
        .ok()
        .filter(|text| text.contains("coachlang"))
        .unwrap_or_default();
    let lines: Vec<_> = text
        .split(['\n', '\r'])
        .filter(|line| line.contains("coachlang"))
        .collect();
    let found = used_paths(
        &Document::new(&lines.join("\n")),
        path.parent().unwrap_or(path),
    );
    found.into_iter().map(|(_, path)| path).collect()
}

/// `folder` holds the file; for one without a path it is where its settings and `uses` start.
/// `target` overrides all settings.
pub fn load(
    files: &dyn Files,
    document: Arc<Document>,
    path: Option<&Path>,
    folder: Option<&Path>,
    target: Option<Target>,
) -> Loaded {
    let mut loader = Loader {
        files,
        target,
        used: Vec::new(),
        open: path.into_iter().map(PathBuf::from).collect(),
        config_error: None,
    };
    let settings = loader.settings(&document, folder);
    let mut import_errors = Vec::new();
    for (span, used) in used_paths(&document, folder.unwrap_or(Path::new("."))) {
        import_errors.extend(
            loader
                .follow(&used)
                .err()
                .map(|(kind, reason)| ImportError {
                    likely: None,
                    span,
                    kind,
                    reason,
                }),
        );
    }
    let main = File::new(path.map(PathBuf::from), document, settings.target);
    Loaded::new(
        Script::new(loader.used, main, import_errors),
        settings,
        loader.config_error,
    )
}

struct Loader<'a> {
    files: &'a dyn Files,
    target: Option<Target>,
    used: Vec<File>,
    /// The chain of files being read.
    open: Vec<PathBuf>,
    config_error: Option<Box<ConfigError>>,
}

impl Loader<'_> {
    fn settings(&mut self, document: &Document, folder: Option<&Path>) -> Settings {
        let found = folder
            .map(|folder| self.files.settings(folder))
            .transpose()
            .unwrap_or_else(|error| {
                self.config_error.get_or_insert(error);
                None
            });
        let settings = found.unwrap_or_default().with_comments(document);
        Settings {
            target: self.target.unwrap_or(settings.target),
            ..settings
        }
    }

    fn follow(&mut self, path: &Path) -> Result<(), (ImportErrorKind, String)> {
        let name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        if let Some(start) = self.open.iter().position(|open| open == path) {
            let chain: Vec<_> = self.open[start..]
                .iter()
                .map(|path| name(path))
                .chain([name(path)])
                .collect();
            return Err((
                ImportErrorKind::Loop,
                format!(
                    "these files use each other in a loop: {}",
                    chain.join(" → ")
                ),
            ));
        }
        if self
            .used
            .iter()
            .any(|file| file.path.as_deref() == Some(path))
        {
            return Ok(());
        }
        if self.used.len() + self.open.len() > limits::USED_FILES {
            return Err((
                ImportErrorKind::Unreadable,
                format!(
                    "`{}` is past the limit of {} used files",
                    name(path),
                    limits::USED_FILES
                ),
            ));
        }
        let document = self.files.document(path).map_err(|error| {
            (
                ImportErrorKind::Unreadable,
                format!("cannot read `{}`: {error}", name(path)),
            )
        })?;
        let folder = path.parent().unwrap_or(path);
        self.open.push(path.into());
        let outcomes: Vec<_> = used_paths(&document, folder)
            .iter()
            .map(|(_, used)| self.follow(used))
            .collect();
        self.open.pop();
        let target = self.settings(&document, Some(folder)).target;
        let file = File::new(Some(path.into()), document, target);
        let refused = file
            .document
            .messages()
            .iter()
            .position(|message| file.dialect.refuses(message))
            .map(|index| {
                let line = file.document.source().line_of(
                    file.document.start(index) + file.document.messages()[index].span().start,
                );
                Err((
                    ImportErrorKind::Refused,
                    format!(
                        "`{}` has a refused message on line {}",
                        name(path),
                        line + 1
                    ),
                ))
            });
        self.used.push(file);
        outcomes.into_iter().chain(refused).collect()
    }
}
