//! What became of each message in a server's command log, in memory that does not grow with it.

mod checker;
mod findings;
mod follow;
mod names;
mod records;
mod sent;
mod wording;

use std::io::{self, BufRead};

use crate::language::Target;
use crate::language::limits;
use crate::lints::{Diagnostic, Levels};
use crate::relay::{Clock, Hearing, Parameters};
use checker::Checker;
use findings::Findings;
use follow::{Event, follow};
pub use records::Record;
use sent::Judge;

/// The server that wrote a log, and what to report of it.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub target: Target,
    /// `None` if the recording of the match is not at hand; then the defaults hold.
    pub parameters: Option<&'a Parameters>,
    pub levels: &'a Levels,
}

/// Calls `show` on each diagnostic, with spans in `Record::text`, and returns the results in
/// the order of the log.
pub fn check<T>(
    reader: impl BufRead,
    options: Options,
    show: impl Fn(&Record, Diagnostic) -> T,
) -> io::Result<Vec<T>> {
    check_up_to(limits::DIAGNOSTICS_IN_BATCH, reader, options, &show)
}

/// The diagnostics of a log that an editor holds, with spans in its text.
pub fn check_text(text: &str, options: Options) -> io::Result<Vec<Diagnostic>> {
    let show = |record: &Record, mut found: Diagnostic| {
        let related = found.related.iter_mut().map(|(span, _)| span);
        for span in related.chain([&mut found.span]) {
            (span.start, span.end) = (record.in_log(span.start), record.in_log(span.end));
        }
        found
    };
    check_up_to(
        limits::DIAGNOSTICS_IN_EDITOR,
        text.as_bytes(),
        options,
        &show,
    )
}

fn check_up_to<T>(
    limit: usize,
    reader: impl BufRead,
    options: Options,
    show: &dyn Fn(&Record, Diagnostic) -> T,
) -> io::Result<Vec<T>> {
    let parameters = options.parameters.cloned().unwrap_or_default();
    let judge = Judge::new(options.target, &parameters, options.levels);
    let mut checker = Checker::new(Findings::new(options.levels, limit, show), &parameters);
    follow(reader, &judge, |event| checker.take(event))?;
    Ok(checker.finish())
}

#[derive(Debug, Default)]
pub struct Deliveries {
    /// Each team that has a coach.
    pub teams: Vec<Coached>,
    /// More than one where logs are joined end to end.
    pub matches: usize,
    /// Why the log ends early, if it does.
    pub cut: Option<String>,
}

#[derive(Debug)]
pub struct Coached {
    pub name: String,
    /// In the order in which they were relayed.
    pub messages: Vec<Delivery>,
}

/// A message that the server relayed as CLang.
#[derive(Debug)]
pub struct Delivery {
    /// Of its record, counted from 0.
    pub line: usize,
    /// As it was sent, with its `say`.
    pub text: String,
    /// The server relays as it steps on from this cycle, and players hear its time.
    pub relayed: Clock,
    pub hearing: Hearing,
}

/// What the coaches got through.
pub fn deliveries(
    reader: impl BufRead,
    target: Target,
    parameters: &Parameters,
) -> io::Result<Deliveries> {
    let mut all = Deliveries::default();
    let judge = Judge::new(target, parameters, &Levels::default());
    follow(reader, &judge, |event| match event {
        Event::Answered(_, sent, ..) => {
            let name = sent.record.team();
            if all.teams.iter().all(|team| team.name != name) {
                all.teams.push(Coached {
                    name: name.into(),
                    messages: Vec::new(),
                });
            }
        }
        Event::Relayed(relayed) => {
            let record = &relayed.message.record;
            if let Some(team) = all.teams.iter_mut().find(|team| team.name == record.team()) {
                team.messages.push(Delivery {
                    line: record.line,
                    text: record.said().into(),
                    relayed: relayed.at,
                    hearing: relayed.hearing,
                });
            }
        }
        Event::CutShort(_, reason) => all.cut = Some(reason),
        Event::MatchOver => all.matches += 1,
        Event::Stoppage(_) => {}
    })?;
    Ok(all)
}
