//! The script as it is saved, followed by the lines that have been typed since.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Result, ensure};
use coachlang_core::analysis::{File, Script};
use coachlang_core::builder;
use coachlang_core::delivery::Outgoing;
use coachlang_core::host::{self, FileSystem, Host, Loaded, Overrides, Stamp};
use coachlang_core::language::Target;
use coachlang_core::language::limits::{FILE_BYTES, STACK_BYTES};
use coachlang_core::model::Document;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::cli::args::ScriptArgs;
use crate::cli::{build, fail, input, note};
use crate::disk::Disk;

/// How often the files are looked at. A save counts once they have stood still for as long.
const POLL: Duration = Duration::from_millis(100);

pub enum Change {
    Saved(Vec<Outgoing>),
    /// The whole script, with a line more.
    Typed(Vec<Outgoing>),
}

pub struct Sources {
    file: PathBuf,
    target: Option<Target>,
    server: Target,
    disk: Arc<Watched>,
    /// The last version that could be built.
    saved: Option<Loaded>,
    typed: String,
    /// What `build` last said it had changed.
    report: Vec<String>,
}

impl Sources {
    pub fn new(args: &ScriptArgs, server: Target) -> Self {
        Self {
            file: args.file.clone(),
            target: args.version.target,
            server,
            disk: Arc::default(),
            saved: None,
            typed: String::new(),
            report: Vec::new(),
        }
    }

    /// Reads and builds the script. `None`, after showing why, if it has errors.
    pub fn load(&mut self) -> Result<Option<Vec<Outgoing>>> {
        let loaded = self.read()?;
        Ok(self.adopt(loaded))
    }

    fn read(&mut self) -> Result<Loaded> {
        let file = &self.file;
        ensure!(
            !input::is_log(file),
            "{} is a log, and only a script can be sent",
            input::shown(file)
        );
        self.disk = Arc::default();
        self.disk.stamp(file);
        let overrides = Overrides {
            target: self.target,
            settings: None,
        };
        let files = Host::with_overrides(self.disk.clone(), overrides).snapshot();
        input::load(&files, file, &input::read(file)?.text)
    }

    fn adopt(&mut self, loaded: Loaded) -> Option<Vec<Outgoing>> {
        let messages = self.build(&loaded.script, &loaded)?;
        self.saved = Some(loaded);
        if !std::mem::take(&mut self.typed).is_empty() {
            note("The saved script takes the place of the lines that were typed.");
        }
        Some(messages)
    }

    fn build(&mut self, script: &Script, loaded: &Loaded) -> Option<Vec<Outgoing>> {
        match builder::build(script, &loaded.settings.levels, self.server) {
            Ok(built) => {
                let files = script
                    .files()
                    .iter()
                    .map(|file| input::name_of(file).into());
                let messages = Outgoing::all_of(&built, &Vec::from_iter(files));
                if built.report != self.report && !built.report.is_empty() {
                    note(&built.report.join("\n"));
                }
                self.report = built.report;
                Some(messages)
            }
            Err(errors) => {
                build::note_errors(script, &errors, "Sent nothing");
                None
            }
        }
    }

    /// The line is built with the script, so that it is checked against it and gets its names.
    fn add_line(&mut self, line: &str) -> Option<Vec<Outgoing>> {
        let loaded = self.saved.take()?;
        let typed = format!("{}{}\n", self.typed, line.trim_end());
        let target = loaded.script.main().dialect.target;
        let file = File::new(None, Arc::new(Document::new(&typed)), target);
        let script = Script::new(loaded.script.files().to_vec(), file, Vec::new());
        let messages = self.build(&script, &loaded);
        self.saved = Some(loaded);
        if messages.is_some() {
            self.typed = typed;
        }
        messages
    }

    /// Follows the files and standard input, on threads that last as long as the process.
    pub fn watch(mut self, changes: Sender<Change>) -> Result<()> {
        let (typed, lines) = mpsc::channel();
        let reader = typed.clone();
        std::thread::spawn(move || read_lines(&reader));
        let follow = move || {
            // The files are still watched when standard input has ended.
            let _open = typed;
            loop {
                let line = lines.recv_timeout(POLL).ok();
                // A line that is typed just after a save means the names of that save.
                let saved = self.next_save().map(Change::Saved);
                let typed = line.and_then(|line| self.add_line(&line));
                for change in saved.into_iter().chain(typed.map(Change::Typed)) {
                    let _ = changes.send(change);
                }
            }
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn::<_, ()>(follow)?;
        Ok(())
    }

    fn next_save(&mut self) -> Option<Vec<Outgoing>> {
        if !self.disk.has_changed() {
            return None;
        }
        // An editor may empty the file and then fill it, and half a script would delete the rest.
        loop {
            let loaded = self.read();
            std::thread::sleep(POLL);
            match loaded {
                _ if self.disk.has_changed() => {}
                Ok(loaded) => return self.adopt(loaded),
                Err(error) => {
                    fail(&error);
                    return None;
                }
            }
        }
    }
}

fn read_lines(lines: &Sender<String>) {
    // To read the terminal from the background would suspend the process.
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        std::thread::sleep(POLL);
    }
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        match input
            .by_ref()
            .take(FILE_BYTES as u64)
            .read_until(b'\n', &mut line)
        {
            Ok(0) | Err(_) => return,
            Ok(FILE_BYTES) => {
                return note("error: standard input has a line of 16 MB, and is read no further");
            }
            Ok(_) => {}
        }
        let line = String::from_utf8_lossy(&line);
        let _ = lines.send(line.trim_start_matches('\u{FEFF}').to_owned());
    }
}

/// The disk, which notes each file that a script depends on, whether it is there or not.
#[derive(Default)]
struct Watched {
    disk: Disk,
    stamps: Mutex<FxHashMap<PathBuf, Option<Stamp>>>,
}

impl Watched {
    fn has_changed(&self) -> bool {
        let stamps = self.stamps.lock();
        stamps
            .iter()
            .any(|(path, stamp)| self.disk.stamp(path) != *stamp)
    }
}

impl FileSystem for Watched {
    fn resolve(&self, path: &Path) -> PathBuf {
        // By this spelling, a link that is pointed elsewhere shows too.
        self.stamp(path);
        self.disk.resolve(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let stamp = self.disk.stamp(path);
        self.stamps.lock().entry(path.into()).or_insert(stamp);
        stamp
    }

    fn read(&self, path: &Path) -> io::Result<String> {
        self.stamp(path);
        self.disk.read(path)
    }

    fn sources(&self, folder: &Path, depth: Option<usize>) -> host::Sources {
        self.disk.sources(folder, depth)
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        self.disk.entries(folder)
    }
}
