//! What is replayed: a script, or what a coach got through in a log.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use coachlang_core::analysis::{self, NodeId, Script};
use coachlang_core::host::Loaded;
use coachlang_core::language::Target;
use coachlang_core::logs::{self, Coached, Delivery};
use coachlang_core::model::Document;
use coachlang_core::recording::{Frame, Side};
use coachlang_core::relay::Parameters;
use coachlang_core::replay::{Advice, Report, replay};

use crate::cli::args::ScriptArgs;
use crate::cli::input::{self, shown};
use crate::cli::situation::SideArgs;
use crate::cli::{Status, count, note, printable};
use crate::disk::{log, recording};

pub struct Coaching {
    pub file: String,
    source: Source,
}

enum Source {
    Script(Box<Loaded>),
    /// Each message is a file of the script, with its line in the log and when it was relayed.
    Log {
        script: Box<Script>,
        lines: Vec<usize>,
        clocks: Vec<(u32, u32)>,
    },
}

impl Coaching {
    /// A log settles which team is ours, with the help of the first recording.
    pub fn load(args: &ScriptArgs, ours: &SideArgs, first: &Path) -> Result<(Self, SideArgs)> {
        let (path, mut ours) = (&args.file, ours.clone());
        let source = if input::is_log(path) {
            let target = args.version.target.unwrap_or(Target::V19);
            let coached = coached(path, target, &ours, first)?;
            ours.team = Some(coached.name.clone());
            heard(&coached, target)
        } else {
            Source::Script(Box::new(input::load_script(args)?))
        };
        let file = shown(path);
        Ok((Self { file, source }, ours))
    }

    pub fn script(&self) -> &Script {
        match &self.source {
            Source::Script(loaded) => &loaded.script,
            Source::Log { script, .. } => script,
        }
    }

    pub fn replay(&self, frames: impl Iterator<Item = Frame>, side: Side) -> Report {
        let advice = match &self.source {
            Source::Script(loaded) => Advice::Whole(loaded.program()),
            Source::Log { clocks, .. } => Advice::Heard(clocks),
        };
        replay(self.script(), advice, frames, side)
    }

    /// The file, and the line counted from 1.
    pub fn location(&self, id: NodeId) -> (String, usize) {
        let script = self.script();
        match &self.source {
            Source::Script(_) => (
                input::name_of(script.file_with(id.message)),
                script.line(script.node(id)),
            ),
            Source::Log { lines, .. } => (self.file.clone(), lines[id.message.index()]),
        }
    }

    /// What the server relayed has none.
    pub fn note_errors(&self) -> Status {
        match &self.source {
            Source::Script(loaded) => input::note_errors(loaded),
            Source::Log { .. } => Status::Clean,
        }
    }
}

fn coached(path: &Path, target: Target, ours: &SideArgs, first: &Path) -> Result<Coached> {
    let (file, recording) = (shown(path), recording::open(first)?);
    let recorded = || Parameters::with(|name| recording.parameters().get(name));
    let beside = log::parameters_beside(path).unwrap_or_else(|error| {
        let first = shown(first);
        note(&printable(&format!(
            "warning: {error:#}; the server's limits are taken from {first}"
        )));
        None
    });
    let parameters = beside.unwrap_or_else(recorded);
    let bytes = File::open(path).and_then(recording::unzipped);
    let all = bytes.and_then(|bytes| logs::deliveries(BufReader::new(bytes), target, &parameters));
    let all = all.with_context(|| format!("cannot read {file}"))?;
    if all.matches > 1 {
        bail!(
            "{file} has the logs of {} matches; give that of one",
            all.matches
        );
    }
    if let Some(why) = &all.cut {
        note(&printable(&format!(
            "warning: {file} ends early ({why}); replayed what it has"
        )));
    }

    let playing = recording::teams(&recording, first, |_| ours.side.is_none())?;
    let by_side = ours.side.map(|side| playing.name(side));
    let name = ours.team.as_deref().or(by_side);
    let names = Vec::from_iter(all.teams.iter().map(|team| format!("`{}`", team.name)));
    let coaches = match &names[..] {
        [] => "it has no coach at all".into(),
        [only] => format!("its only coach is that of {only}"),
        _ => format!("its coaches are those of {}", names.join(" and ")),
    };
    let mut candidates = Vec::from_iter(all.teams.into_iter().filter(|team| match name {
        Some(name) => team.name == name,
        None => !team.messages.is_empty(),
    }));
    match (candidates.pop(), name) {
        (Some(coached), _) if candidates.is_empty() => Ok(understood(coached)),
        (Some(_), _) => {
            bail!(
                "{file} has messages of more than one team; {coaches}; say which is ours, with `--team NAME`"
            )
        }
        (None, Some(name)) => bail!("{file} has no coach of `{name}`; {coaches}"),
        (None, None) => bail!("no coach got a message through in {file}"),
    }
}

/// Less the messages that no player could read.
fn understood(mut coached: Coached) -> Coached {
    let is_partial = |it: &Delivery| !it.hearing.unsupported().is_empty();
    let relayed = coached.messages.len();
    (coached.messages).retain(|it| !is_partial(it) || !it.hearing.understood.is_empty());
    let lost = relayed - coached.messages.len();
    let partial = coached.messages.iter().filter(|it| is_partial(it)).count();
    for (number, what, who) in [(lost, "left out", "all"), (partial, "kept", "some")] {
        if number > 0 {
            let messages = count(number, "message");
            note(&format!(
                "note: {what} {messages} that {who} players heard as `(unsupported_clang)`"
            ));
        }
    }
    coached
}

fn heard(coached: &Coached, target: Target) -> Source {
    let file = |text| analysis::File::new(None, Arc::new(Document::new(text)), target);
    let (mut files, mut lines, mut clocks) = (Vec::new(), Vec::new(), Vec::new());
    for message in &coached.messages {
        let file = file(&message.text);
        lines.extend(file.messages().map(|_| message.line + 1));
        clocks.push((message.relayed.time, message.relayed.stopped));
        files.push(file);
    }
    let last = files.pop().unwrap_or_else(|| file(""));
    Source::Log {
        script: Box::new(Script::new(files, last, Vec::new())),
        lines,
        clocks,
    }
}
