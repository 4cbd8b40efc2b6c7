//! `coachlang test`

mod junit;
mod results;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use coachlang_core::analysis::NodeId;
use coachlang_core::host::{Loaded, Snapshot, is_script};
use coachlang_core::syntax::Source;
use coachlang_core::testing::{self, TestFile, is_test_file};
use rustc_hash::FxHashSet;

use super::args::TargetArg;
use super::input::{self, is_stdin, shown};
use super::{Status, fail, print};
use crate::disk::{self, Text};
use results::{Results, Suite, Untested};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Pretty,
    Json,
    Github,
    Junit,
}

#[derive(clap::Args)]
pub struct Args {
    /// Test files, folders with `*.test.toml` files, or `-` for standard input
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Test this script, and not the one that each file names
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    #[command(flatten)]
    pub version: TargetArg,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    pub format: Format,
}

/// A script, with the rules that held in any test of any file.
struct Subject {
    path: PathBuf,
    loaded: Loaded,
    /// `None` until a test has run.
    held: Option<FxHashSet<NodeId>>,
}

struct Runner {
    files: Snapshot,
    subjects: Vec<Subject>,
    /// The first subject stands in for every script.
    is_overridden: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let paths = input::expand_to(&args.paths, is_test_file);
    let given = Vec::from_iter(args.paths.iter().map(|it| it.to_string_lossy()));
    ensure!(
        !paths.is_empty(),
        "found no `*.test.toml` file in `{}`",
        given.join("`, `")
    );
    let mut runner = Runner {
        files: input::files(args.version.target, None)?,
        subjects: Vec::new(),
        is_overridden: args.script.is_some(),
    };
    if let Some(script) = &args.script {
        let text = input::read(script)?.text;
        runner.add(script, &text)?;
    }
    let mut results = Results::default();
    for path in paths {
        match path.and_then(|path| runner.suite(&path)) {
            Ok(suite) => results.suites.push(suite),
            Err(error) => {
                fail(&error);
                results.unread.push(super::printable(&format!("{error:#}")));
            }
        }
    }
    for subject in &runner.subjects {
        results.untested.extend(subject.untested());
    }
    print(&match args.format {
        Format::Pretty => results.pretty(),
        Format::Json => results.json(),
        Format::Github => results.github(),
        Format::Junit => junit::render(&results),
    })?;
    for subject in runner.subjects.iter().filter(|it| it.held.is_none()) {
        input::note_errors(&subject.loaded);
    }
    Ok(match results.unread.is_empty() {
        true => Status::of(!results.suites.iter().all(Suite::passes)),
        false => Status::CouldNotRun,
    })
}

impl Runner {
    fn suite(&mut self, path: &Path) -> Result<Suite> {
        let name = shown(path);
        ensure!(
            !is_script(path),
            "{name} is a script; give its `*.test.toml` file, or its folder"
        );
        let text = match is_stdin(path) {
            true => Text::from_reader(std::io::stdin().lock()),
            false => Text::read(path),
        };
        let text = text.with_context(|| format!("cannot read {name}"))?.text;
        let file = TestFile::read(&text);
        let subject = match &file.script {
            _ if self.is_overridden => Some(Ok(0)),
            Some(script) => {
                Some(self.find(&disk::resolve(path).with_file_name("").join(&script.value)))
            }
            None => None,
        };
        let run = match subject {
            Some(Ok(index)) => self.subjects[index].run(&file),
            Some(Err(error)) => file.without_script(&format!("{error:#}"), |_| true),
            None => file.unaimed(|_| true),
        };
        Ok(Suite {
            name,
            source: Source::new(&text),
            file,
            run,
        })
    }

    /// The index of the subject that a test file names.
    fn find(&mut self, path: &Path) -> Result<usize> {
        let path = disk::resolve(path);
        if let Some(index) = self.subjects.iter().position(|it| it.path == path) {
            return Ok(index);
        }
        // A pipe or a device could block for ever.
        ensure!(
            path.is_file() || !path.exists(),
            "{} is not a file",
            shown(&path)
        );
        self.add(&path, &input::read(&path)?.text)
    }

    fn add(&mut self, path: &Path, text: &str) -> Result<usize> {
        self.subjects.push(Subject {
            path: path.into(),
            loaded: input::load(&self.files, path, text)?,
            held: None,
        });
        Ok(self.subjects.len() - 1)
    }
}

impl Subject {
    fn run(&mut self, file: &TestFile) -> testing::Run {
        let run = file.run(&self.loaded.script, &self.loaded.settings.levels, |_| true);
        if run
            .outcomes
            .iter()
            .any(|it| it.status != testing::Status::Error)
        {
            self.held.get_or_insert_default().extend(&run.held);
        }
        run
    }

    fn untested(&self) -> impl Iterator<Item = Untested> {
        let (script, held) = (&self.loaded.script, self.held.iter());
        let rules = held.flat_map(|held| testing::untested(self.loaded.program(), held));
        rules.map(|rule| Untested {
            script: input::name_of(script.main()),
            file: input::name_of(script.file_with(rule.origin.message)),
            line: script.line(script.node(rule.origin)),
            rule: rule.name,
            off: rule.is_off,
        })
    }
}
