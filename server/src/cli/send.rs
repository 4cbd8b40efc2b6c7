//! `coachlang send`: a thin loop around the core's `Coach`.

mod link;
mod sources;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use coachlang_core::analysis::Players;
use coachlang_core::delivery::{Coach, Ending, Options, Outcome};
use coachlang_core::language::Target;
use serde_json::json;
use signal_hook::consts::signal;

use super::args::{ReportFormat, ScriptArgs, one_of};
use super::{Status, input, note, print, printable};
use link::Link;
use sources::{Change, Sources};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    script: ScriptArgs,
    /// The team's name, as its players give it
    #[arg(long, value_name = "NAME", value_parser = team_name)]
    team: String,
    /// Where rcssserver runs
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Its port for online coaches
    #[arg(long, default_value_t = 6002, value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// How many players to wait for, until the kick-off at the latest
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = clap::value_parser!(u8).range(1..=11))]
    players: u8,
    /// Stay for the match: send what each save changes, and the messages typed on standard input
    #[arg(long)]
    watch: bool,
    /// How long to wait for a server that is silent
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    wait: u32,
    /// The rcssserver version to build for
    #[arg(long, default_value = "19", value_parser = one_of::<Target>(&["11", "19"]))]
    server: Target,
    /// The form of the last line, which says what was delivered
    #[arg(long, value_enum, default_value_t = ReportFormat::Pretty)]
    format: ReportFormat,
}

fn team_name(name: &str) -> Result<String, &'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "+-_".contains(c);
    match (1..=15).contains(&name.len()) && name.chars().all(is_allowed) {
        true => Ok(name.into()),
        false => Err("a team's name has 1 to 15 letters, digits, `+`, `-` and `_`"),
    }
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        !(args.watch && input::is_stdin(&args.script.file)),
        "`--watch` needs a file to watch, and `-` is standard input"
    );
    let mut sources = Sources::new(&args.script, args.server);
    let Some(script) = sources.load()? else {
        return Ok(Status::Errors);
    };
    let mut link = Link::open(&args.host, args.port)?;
    let options = Options {
        team: args.team.clone(),
        server: link.server().to_string(),
        players: args.players,
        stays: args.watch,
        patience: Duration::from_secs(args.wait.into()),
    };
    let mut coach = Coach::new(options, script);

    // Neither building nor a terminal that is slow to print may keep the server waiting.
    let (changed, changes) = mpsc::channel();
    if args.watch {
        sources.watch(changed)?;
    }
    let (noted, notes) = mpsc::channel::<String>();
    let printer = std::thread::spawn(move || {
        for line in notes {
            note(&printable(&line));
        }
    });
    let ending = converse(&mut coach, &mut link, &changes, noted);
    let _ = printer.join();
    let ending = ending?;

    let outcome = coach.outcome();
    let report = printable(&outcome.report(&ending, coach.options()));
    print(&match args.format {
        ReportFormat::Pretty => report + "\n",
        ReportFormat::Json => format!("{:#}\n", as_json(outcome, &ending, &report)),
    })?;
    Ok(Status::of(!outcome.is_complete() || !coach.is_admitted()))
}

fn converse(
    coach: &mut Coach,
    link: &mut Link,
    changes: &Receiver<Change>,
    notes: Sender<String>,
) -> Result<Ending> {
    let is_interrupted = flag(&[signal::SIGINT, signal::SIGTERM])?;
    #[cfg(unix)]
    signal_hook::flag::register(signal::SIGHUP, is_interrupted.clone())?;
    // A synchronous server waits for a coach who is suspended, and in the end gives up the match.
    #[cfg(unix)]
    let is_suspended = flag(&[signal::SIGTSTP])?;
    let start = Instant::now();
    loop {
        for change in changes.try_iter() {
            match change {
                Change::Saved(script) => coach.revise(script),
                Change::Typed(script) => coach.extend(script),
            }
        }
        if is_interrupted.load(Ordering::Relaxed) {
            coach.end(Ending::Interrupted);
        }
        for datagram in coach.step(start.elapsed()) {
            link.send(&datagram)?;
        }
        for line in coach.take_notes() {
            notes.send(line)?;
        }
        #[cfg(unix)]
        if is_suspended.swap(false, Ordering::Relaxed) {
            notes.send(
                "Not suspending, since the server would wait. Ctrl+C leaves the match.".into(),
            )?;
        }
        if let Some(ending) = coach.ending() {
            return Ok(ending.clone());
        }
        link.receive(|datagram| {
            coach.hear(datagram, start.elapsed());
            coach.is_admitted()
        })?;
    }
}

fn flag(signals: &[i32]) -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in signals {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}

fn as_json(outcome: &Outcome, ending: &Ending, report: &str) -> serde_json::Value {
    let numbers = |players: Players| Vec::from_iter(players.iter());
    json!({
        "ending": match ending {
            Ending::Finished => "finished",
            Ending::MatchOver => "match-over",
            Ending::Interrupted => "interrupted",
            Ending::TurnedAway(_) => "turned-away",
            Ending::WrongPort => "wrong-port",
            Ending::NoServer => "no-server",
            Ending::ServerSilent => "server-silent",
            Ending::NoReplies => "no-replies",
        },
        "message": report,
        "delivered": outcome.delivered,
        "unheard": outcome.unheard,
        "held": outcome.held,
        "unconfirmed": outcome.unconfirmed,
        "refused": outcome.refused,
        "unsent": outcome.unsent,
        "heard_by": numbers(outcome.hearers),
        "missed_by": numbers(outcome.deaf.or(outcome.undeclared)),
    })
}
