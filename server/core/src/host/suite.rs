//! One version of a `*.test.toml` file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::syntax::Source;
use crate::testing::TestFile;

pub struct Suite {
    pub path: Arc<Path>,
    pub source: Source,
    file: OnceLock<TestFile>,
}

impl Suite {
    pub(super) fn new(path: Arc<Path>, source: Source) -> Self {
        let file = OnceLock::new();
        Self { path, source, file }
    }

    /// It is read when it is first asked for, and so not at a keystroke.
    pub fn file(&self) -> &TestFile {
        self.file
            .get_or_init(|| TestFile::read(&self.source.text()))
    }

    /// Other programs have files such as `config.test.toml` too.
    pub(super) fn is_ours(&self) -> bool {
        let file = self.file();
        file.script.is_some() || !file.tests.is_empty() || self.source.text().contains("[[test]]")
    }

    pub(super) fn script_path(&self) -> Option<PathBuf> {
        Some(
            self.path
                .parent()?
                .join(&self.file().script.as_ref()?.value),
        )
    }
}
