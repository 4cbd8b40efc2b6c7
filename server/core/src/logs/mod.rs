//! Checks what coaches said in a server's command log, in memory that does not grow with it.

mod records;

use std::io::{self, BufRead};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Script;
use crate::language::{NameKind, Target};
use crate::lints::names::undefined_name;
use crate::lints::{self, Diagnostic, Group, Levels, Options, refused, settings};
use crate::model::{NameKey, TriviaKind};
use crate::syntax::Span;
pub use records::Record;
use records::Records;

const BYTES_AT_ONCE: usize = 1 << 19;

/// What one message comes to, apart from the others.
#[derive(Default)]
struct Outcome {
    found: Vec<Diagnostic>,
    defined: Vec<NameKey>,
    /// Names that it uses and does not define.
    open: Vec<(NameKey, Span, NameKind)>,
}

struct TeamNames<T> {
    defined: FxHashSet<NameKey>,
    /// The first use of each name that is not defined so far.
    open: FxHashMap<NameKey, ((usize, Span), T)>,
}

/// Calls `show` on each diagnostic, with spans in `Record::text`, and returns the results in
/// the order of the log.
pub fn check<T>(
    reader: impl BufRead,
    target: Target,
    levels: &Levels,
    show: impl Fn(&Record, Diagnostic) -> T,
) -> io::Result<Vec<T>> {
    let is_judged = |lint: &lints::Lint| matches!(lint.group, Group::Refused | Group::Garbled);
    let off = lints::all()
        .filter(|lint| !is_judged(lint))
        .map(|lint| (lint, None));
    let options = Options {
        levels: Levels(off.chain(levels.0.iter().copied()).collect()),
        ..Options::default()
    };
    let show = |record: &Record, mut found: Diagnostic| {
        found.message = format!(
            "cycle {}, team {}: {}",
            record.cycle(),
            record.team(),
            found.message
        );
        ((record.line, found.span), show(record, found))
    };

    let (mut records, mut shown, mut counts, mut last) =
        (Records::new(reader), Vec::new(), [0; 2], None);
    let mut teams = FxHashMap::<String, TeamNames<T>>::default();
    loop {
        let batch = records.read(BYTES_AT_ONCE)?;
        if batch.is_empty() {
            break;
        }
        let outcomes: Vec<_> = batch
            .par_iter()
            .map(|record| judge(record, target, &options))
            .collect();
        for (record, outcome) in batch.iter().zip(outcomes) {
            for found in outcome.found {
                let count = &mut counts[usize::from(found.is_error())];
                *count += 1;
                if *count <= options.limit {
                    shown.push(show(record, found));
                } else {
                    last = Some(record.clone());
                }
            }
            let names = teams
                .entry(record.team().to_owned())
                .or_insert_with(|| TeamNames {
                    defined: FxHashSet::default(),
                    open: FxHashMap::default(),
                });
            for key in outcome.defined {
                names.defined.insert(key);
                names.open.remove(&key);
            }
            let Some(severity) = levels.of(&undefined_name::LINT) else {
                continue;
            };
            for (key, span, kind) in outcome.open {
                if !names.defined.contains(&key)
                    && !names.open.contains_key(&key)
                    && names.open.len() < options.limit
                {
                    let message =
                        undefined_name::message(kind, record.text[span.range()].trim_matches('"'));
                    names.open.insert(
                        key,
                        show(
                            record,
                            Diagnostic {
                                severity,
                                ..Diagnostic::new(&undefined_name::LINT, span, message)
                            },
                        ),
                    );
                }
            }
        }
    }
    let mut undefined: Vec<_> = teams
        .into_values()
        .flat_map(|names| names.open.into_values())
        .collect();
    shown.append(&mut undefined);
    shown.sort_by_key(|(position, _)| *position);
    let dropped = counts
        .iter()
        .map(|count| count.saturating_sub(options.limit))
        .sum();
    shown.extend(last.map(|record| {
        show(
            &record,
            settings::too_many(Span::at(record.start), options.limit, dropped),
        )
    }));
    Ok(shown.into_iter().map(|(_, shown)| shown).collect())
}

fn judge(record: &Record, target: Target, options: &Options) -> Outcome {
    let script = Script::of_text(record.said(), target);
    let found = datagram_mistake(record.said(), &script)
        .map_or_else(|| lints::check(&script, options), |refusal| vec![refusal]);
    let mut outcome = Outcome {
        found: found
            .into_iter()
            .map(|found| found.moved(0, record.start))
            .collect(),
        ..Outcome::default()
    };
    if outcome
        .found
        .iter()
        .all(|found| found.lint.group != Group::Refused)
    {
        outcome.defined = script.names.defs.iter().map(|def| def.key).collect();
        for usage in script
            .names
            .uses
            .iter()
            .filter(|usage| usage.target.is_none())
        {
            let span = script.span(script.use_node(usage));
            let span = Span::new(record.start + span.start, record.start + span.end);
            outcome.open.extend(
                usage
                    .reference
                    .key
                    .map(|key| (key, span, usage.reference.kind)),
            );
        }
    }
    outcome
}

/// What is fine in a file, but not in what is sent.
fn datagram_mistake(said: &str, script: &Script) -> Option<Diagnostic> {
    let refusal = |lint, at: usize, message: &str, help: &str| Diagnostic {
        help: help.into(),
        ..Diagnostic::new(lint, Span::new(at, at + 1), message)
    };
    if let Some(at) = said.find('\r') {
        return Some(refusal(
            &refused::INVALID_CHARACTER,
            at,
            "the server refuses a carriage return",
            "strip CR from each line before sending it",
        ));
    }
    let comment = script.main().messages().find_map(|message| {
        let comment = message
            .trivia
            .iter()
            .find(|trivia| trivia.kind == TriviaKind::Comment)?;
        Some(script.base(message) + comment.span.start)
    });
    if let Some(at) = comment {
        return Some(refusal(
            &refused::INVALID_CHARACTER,
            at,
            "the server knows no comments",
            "strip comments before sending",
        ));
    }
    let mut roots = script.roots();
    let second = roots
        .next()
        .filter(|first| first.message.mistakes.is_empty())
        .and(roots.next())?;
    Some(refusal(
        &refused::EXTRA_ARGUMENT,
        script.span(second).start,
        "the server takes one message in a datagram",
        "send each message by itself",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn findings(log: &str) -> Vec<String> {
        check(
            log.as_bytes(),
            Target::V19,
            &Levels::default(),
            |record, found| format!("{} {} {}", record.line + 1, found.lint.code, found.message),
        )
        .unwrap()
    }

    const LOG: &str = "0,1\tRecv A_1: (say \"hello, there\")
0,1\tRecv Coach: (say free text)
0,2\tRecv A_Coach: (say (define
 (definer \"r\" (pt 1 2))))
0,3\tRecv A_Coach: (change_player_type 2 3)
7,0\tRecv A_Coach: (say (advice (9 (bpos \"r\") (do our {12} (pos \"s\")))))
8,0\t(referee play_on)
9,0\tRecv My_B_Coach: (say (define (definec \"c\" (bpos \"r\"))))
9,0\tRecv A_Coach: (say (define (definer \"s\" (null))))
10,0\tRecv A_Coach: (say (rule (on all))) # go
";

    #[test]
    fn each_team_has_its_own_names_and_only_coaches_speak() {
        let expected = [
            "6 unum-range cycle 7, team A: there is no player 12",
            "8 undefined-name cycle 9, team My_B: there is no region named `\"r\"`",
            "10 invalid-character cycle 10, team A: the server knows no comments",
        ];
        assert_eq!(findings(LOG), expected);
        assert_eq!(findings(&LOG.replace('\n', "\r\n")), expected);
    }

    #[test]
    fn a_carriage_return_that_was_sent_is_refused() {
        let log = "0,1\tRecv A_Coach: (init A (version 18))\n0,2\tRecv A_Coach: (say (rule\r\n (on all)))\n";
        assert_eq!(
            findings(log),
            ["2 invalid-character cycle 0, team A: the server refuses a carriage return"]
        );
    }

    #[test]
    fn other_text_does_not_pass_for_a_clean_log() {
        assert!(
            check(
                LOG.replace('\t', "    ").as_bytes(),
                Target::V19,
                &Levels::default(),
                |_, _| ()
            )
            .is_err()
        );
    }

    #[test]
    fn a_coach_from_before_clang_says_free_text() {
        assert_eq!(
            findings("0,1\tRecv A_Coach: (init A (version 6.0))\n0,2\tRecv A_Coach: (say go on)\n"),
            [""; 0]
        );
    }
}
