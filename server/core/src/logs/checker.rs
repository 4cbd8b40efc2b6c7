//! Turns what became of each message into diagnostics.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::findings::{Findings, Slot};
use super::follow::{Chance, Event};
use super::names::TeamNames;
use super::sent::Sent;
use super::wording;
use crate::lints::garbled::{dropped_message, mixed_versions, not_understood};
use crate::lints::{Diagnostic, Group, logged};
use crate::relay::{Answer, Hearing, Parameters, Refusal, Relayed, Speech, TeamId};
use crate::syntax::Span;

/// A refusal that waits to learn when play stopped.
struct Waiting {
    slot: Slot,
    sent: Rc<Sent>,
    refusal: Refusal,
    chance: Chance,
}

pub(super) struct Checker<'a, T> {
    findings: Findings<'a, T>,
    parameters: &'a Parameters,

    names: FxHashMap<TeamId, TeamNames>,
    waiting: Vec<Waiting>,
}

impl<'a, T> Checker<'a, T> {
    pub fn new(findings: Findings<'a, T>, parameters: &'a Parameters) -> Self {
        Self {
            findings,
            parameters,

            names: FxHashMap::default(),
            waiting: Vec::new(),
        }
    }

    pub fn take(&mut self, event: Event) {
        match event {
            Event::Answered(team, sent, answer, chance) => {
                self.answered(team, sent, answer, chance)
            }
            Event::Relayed(relayed) => self.relayed(&relayed),
            Event::Stoppage(clock) => self.settle(Some(clock.time)),
            Event::MatchOver => {
                self.settle(None);
                for names in std::mem::take(&mut self.names).into_values() {
                    names.report(&mut self.findings);
                }
            }
            Event::CutShort(record, reason) => {
                let message = format!(
                    "the log is cut short at cycle {}: {reason}",
                    record.clock.time
                );
                let found =
                    Diagnostic::new(&logged::LOG_CUT_SHORT, Span::at(record.text.len()), message);
                self.findings.add(
                    &record,
                    Diagnostic {
                        help: "all before this is checked".into(),
                        ..found
                    },
                );
            }
        }
    }

    pub fn finish(self) -> Vec<T> {
        self.findings.finish()
    }

    fn answered(&mut self, team: TeamId, sent: Rc<Sent>, answer: Answer, chance: Chance) {
        let record = &sent.record;
        if answer != Answer::Queued {
            self.names.entry(team).or_default().lose(&sent);
        }
        match answer {
            Answer::Queued | Answer::Obeyed => {}
            Answer::FreeText if sent.speech == Speech::NotClang => {}
            Answer::FreeText => self
                .findings
                .report(record, &logged::FREE_TEXT, || wording::free_text(&sent)),
            Answer::Withheld => self
                .findings
                .report(record, &dropped_message::LINT, || wording::withheld(&sent)),
            Answer::Dropped => {
                for found in &sent.found {
                    self.findings.report(record, found.lint, || found.clone());
                }
            }
            Answer::Refused(Refusal::NotClang) => {
                for found in sent
                    .found
                    .iter()
                    .filter(|found| found.lint.group == Group::Refused)
                {
                    self.findings.report(record, found.lint, || {
                        wording::with_reply(Refusal::NotClang, found.clone())
                    });
                }
            }
            Answer::Refused(refusal) => {
                if let Some(slot) = self.findings.reserve(record, wording::lint_of(refusal)) {
                    self.waiting.push(Waiting {
                        slot,
                        sent,
                        refusal,
                        chance,
                    });
                }
            }
        }
    }

    fn settle(&mut self, stoppage: Option<u32>) {
        for Waiting {
            slot,
            sent,
            refusal,
            chance,
        } in self.waiting.drain(..)
        {
            let found = wording::refused(&sent, refusal, chance, stoppage, self.parameters);
            self.findings.fill(slot, &sent.record, found);
        }
    }

    fn relayed(&mut self, relayed: &Relayed<Rc<Sent>>) {
        let Relayed {
            message: sent,
            hearing,
            ..
        } = relayed;
        let mut is_told = hearing.unsupported().is_empty();
        for found in &sent.found {
            // Where the log shows no players, the lint is as good as in a script.
            if *found.lint != mixed_versions::LINT || *hearing == Hearing::default() {
                self.findings
                    .report(&sent.record, found.lint, || found.clone());
            } else if !hearing.other_version.is_empty() {
                self.findings.report(&sent.record, found.lint, || {
                    wording::unsupported(relayed, found.clone())
                });
                is_told = true;
            }
        }
        if !is_told {
            let found = Diagnostic::new(&not_understood::LINT, sent.head, "");
            self.findings.report(&sent.record, found.lint, || {
                wording::unsupported(relayed, found)
            });
        }
        let names = self.names.entry(relayed.team).or_default();
        names.hear(relayed, &self.findings);
    }
}
