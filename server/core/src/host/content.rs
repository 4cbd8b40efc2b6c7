//! One version of a file, parsed. Every script that has the file shares it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::file_system::is_log;
use super::suite::Suite;
use crate::analysis::File;
use crate::language::Target;
use crate::lints::{Diagnostic, settings::INVALID_SETTING};
use crate::model::{Document, Flag, PragmaKind};
use crate::settings::{CONFIG_NAME, ConfigError, Settings, parse_config};
use crate::syntax::{Source, Span};
use crate::testing::is_test_file;

index_vec::define_index_type! {
    /// The number of a resolved path, whether or not there is a file.
    pub struct FileId = u32;
}

/// What a file is taken for, by its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Script,
    Config,
    Tests,
    Log,
}

impl Kind {
    pub(super) fn of(path: &Path) -> Self {
        match path {
            _ if is_config(path) => Self::Config,
            _ if is_test_file(path) => Self::Tests,
            _ if is_log(path) => Self::Log,
            _ => Self::Script,
        }
    }
}

pub(super) enum Content {
    Script(Parsed),
    Config(Config),
    Tests(Arc<Suite>),
    /// Only its buffer has its text.
    Log,
    /// There is no regular file; with the reason.
    Absent(String),
    Unreadable(String),
}

pub(super) fn is_config(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == CONFIG_NAME)
}

impl Content {
    pub fn script(&self) -> Option<&Parsed> {
        self.script_or_reason().ok()
    }

    pub fn script_or_reason(&self) -> Result<&Parsed, &str> {
        match self {
            Self::Script(parsed) => Ok(parsed),
            Self::Config(_) | Self::Tests(_) | Self::Log => Err("it is not a script"),
            Self::Absent(reason) | Self::Unreadable(reason) => Err(reason),
        }
    }
}

/// A `coachlang.toml`.
pub struct Config {
    pub source: Source,
    pub settings: Result<Settings, Box<ConfigError>>,
}

impl Config {
    pub fn parse(path: &Path, source: Source) -> Self {
        let settings = parse_config(&source.text());
        Self::new(path, source, settings)
    }

    pub(super) fn unreadable(path: &Path, reason: &str) -> Self {
        let message = format!("cannot read this file: {reason}");
        Self::new(path, Source::new(""), Err((Span::default(), message)))
    }

    fn new(path: &Path, source: Source, settings: Result<Settings, (Span, String)>) -> Self {
        let settings = settings.map_err(|(span, message)| {
            Box::new(ConfigError {
                path: path.into(),
                source: source.clone(),
                diagnostic: Diagnostic::new(&INVALID_SETTING, span, message),
            })
        });
        Self { source, settings }
    }
}

/// A `uses` comment.
#[derive(Clone)]
pub struct Import {
    pub span: Span,
    pub written: String,
    pub file: FileId,
}

impl Import {
    /// The path that a comment names. Either slash parts folders, on every system.
    pub(super) fn way(written: &str) -> String {
        written.replace('\\', "/")
    }
}

pub(super) struct Parsed {
    pub document: Arc<Document>,
    pub imports: Vec<Import>,
    /// The comments that may be settings.
    comments: Vec<PragmaKind>,
    /// By the target that its folder has.
    parts: [OnceLock<Part>; Target::ALL.len()],
}

/// A file as the scripts that use it take it in.
#[derive(Clone)]
pub(super) struct Part {
    pub file: Arc<File>,
    /// The line of the first message that its target refuses, counted from 1.
    pub refused_line: Option<usize>,
}

impl Parsed {
    /// `find` gives the file that a path in a comment leads to.
    pub fn new(document: Arc<Document>, find: impl Fn(&str) -> FileId) -> Self {
        let (mut imports, mut comments) = (Vec::new(), Vec::new());
        for (index, message) in document.messages_with(Flag::HasPragmas) {
            for pragma in &message.pragmas {
                match &pragma.kind {
                    PragmaKind::Uses => {
                        let written = &message.text[pragma.span.range()];
                        imports.push(Import {
                            span: pragma.span.in_file(document.start(index)),
                            written: written.to_owned(),
                            file: find(written),
                        });
                    }
                    PragmaKind::Allow => {}
                    other => comments.push(other.clone()),
                }
            }
        }
        Self {
            document,
            imports,
            comments,
            parts: Default::default(),
        }
    }

    pub fn uses(&self) -> Vec<FileId> {
        self.imports.iter().map(|import| import.file).collect()
    }

    /// Its settings, given those of its folder and a target that beats all.
    pub fn settings(&self, of_folder: Settings, forced: Option<Target>) -> Settings {
        let settings = of_folder.with_pragmas(&self.comments);
        Settings {
            target: forced.unwrap_or(settings.target),
            ..settings
        }
    }

    /// `forced` is the same for as long as a host lives.
    pub fn part(&self, path: &Path, of_folder: Target, forced: Option<Target>) -> &Part {
        self.parts[of_folder as usize].get_or_init(|| {
            let of_folder = Settings {
                target: of_folder,
                ..Settings::default()
            };
            let (document, target) = (&self.document, self.settings(of_folder, forced).target);
            let file = File::new(Some(path.into()), document.clone(), target);
            let refused = file.messages().position(|m| file.dialect.refuses(m));
            let refused_line = refused.map(|index| {
                let span = document.messages()[index].span();
                let start = span.in_file(document.start(index)).start;
                document.source().line_of(start) + 1
            });
            Part {
                file: Arc::new(file),
                refused_line,
            }
        })
    }
}
