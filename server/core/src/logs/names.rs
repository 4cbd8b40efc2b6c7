//! The names that a team's players have heard, and the uses that lack a definition.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Record;
use super::findings::Findings;
use super::sent::{NameUse, Sent};
use super::wording;
use crate::analysis::Players;
use crate::lints::names::{undefined_name, used_before_defined};
use crate::lints::{Diagnostic, logged};
use crate::model::{NameKey, Usage};
use crate::relay::Relayed;

struct OpenUse {
    record: Arc<Record>,
    name: NameUse,
    /// Whether any definition had been relayed by then.
    was_defined: bool,
    /// Those who heard the use, but no definition.
    lacking: Players,
}

#[derive(Default)]
struct OpenName {
    uses: Vec<OpenUse>,
    /// Those past the limit: the first one's record, and the number of switches and of others.
    more: Option<(Arc<Record>, [usize; 2])>,
}

#[derive(Default)]
pub(super) struct TeamNames {
    /// With the players who heard a definition.
    defined: FxHashMap<NameKey, Players>,
    /// The line and the time of the first definition that did not get through.
    lost: FxHashMap<NameKey, (usize, u32)>,
    open: FxHashMap<NameKey, OpenName>,
    open_uses: usize,
}

impl TeamNames {
    pub fn lose(&mut self, sent: &Sent) {
        for key in &sent.defined {
            self.lost
                .entry(*key)
                .or_insert((sent.record.line, sent.record.clock.time));
        }
    }

    pub fn hear<T>(&mut self, relayed: &Relayed<Rc<Sent>>, findings: &Findings<T>) {
        let (sent, hearers) = (&relayed.message, relayed.hearing.understood);
        for key in &sent.defined {
            self.define(*key, hearers);
        }
        for &name in &sent.uses {
            let knowing = self.defined.get(&name.key).copied();
            let lacking = hearers.without(knowing.unwrap_or_default());
            if knowing.is_some()
                && (lacking.is_empty() || !findings.is_on(&logged::MISSED_DEFINITION))
            {
                continue;
            }
            let (open, record) = (self.open.entry(name.key).or_default(), sent.record.clone());
            if self.open_uses < findings.limit {
                self.open_uses += 1;
                open.uses.push(OpenUse {
                    record,
                    name,
                    was_defined: knowing.is_some(),
                    lacking,
                });
            } else {
                let (_, counts) = open.more.get_or_insert((record, [0; 2]));
                counts[usize::from(name.usage == Usage::Use)] += 1;
            }
        }
    }

    /// A later definition serves any use but a switch or a `delete`, which acts at once.
    fn define(&mut self, key: NameKey, hearers: Players) {
        let before = self.defined.get(&key).copied();
        let knowing = hearers.or(before.unwrap_or_default());
        self.defined.insert(key, knowing);
        if before != Some(knowing)
            && let Some(open) = self.open.get_mut(&key)
        {
            self.open_uses -= open.uses.len();
            open.uses.retain(|open| {
                open.name.usage != Usage::Use || !open.lacking.without(knowing).is_empty()
            });
            self.open_uses += open.uses.len();
            if let Some((_, [_, others])) = &mut open.more {
                *others = 0;
            }
        }
    }

    pub fn report<T>(mut self, findings: &mut Findings<T>) {
        let mut uses = Vec::new();
        for open in std::mem::take(&mut self.open).into_values() {
            uses.extend(open.uses);
            if let Some((record, [switches, others])) = open.more
                && switches + others > 0
                && findings.is_on(&undefined_name::LINT)
            {
                findings.leave_out(&record, switches + others);
            }
        }
        uses.sort_by_key(|open| (open.record.line, open.name.span));
        for open in uses {
            let found = self.diagnose(&open);
            findings.report(&open.record, found.lint, || found);
        }
    }

    fn diagnose(&self, open: &OpenUse) -> Diagnostic {
        let NameUse {
            key,
            kind,
            usage,
            span,
        } = open.name;
        let name = open.record.text[span.range()].trim_matches('"');
        let named = format!("the {} `{}`", kind.noun(), kind.spell(name));
        let lost = self.lost.get(&key).map(|(line, time)| {
            format!(
                "the definition at cycle {time}, on line {}, did not get through",
                line + 1
            )
        });
        let (lint, message, help) = match (self.defined.get(&key), lost) {
            (None, None) => (
                &undefined_name::LINT,
                undefined_name::message(kind, name),
                String::new(),
            ),
            (None, Some(lost)) => (
                &undefined_name::LINT,
                format!("no definition of {named} ever arrived"),
                lost,
            ),
            (Some(_), lost) if usage != Usage::Use && !open.was_defined => (
                &used_before_defined::LINT,
                format!("{named} had not arrived yet, so this did nothing"),
                lost.unwrap_or("send the definition first".into()),
            ),
            (Some(&knowing), _) => {
                let lacking = if usage == Usage::Use {
                    open.lacking.without(knowing)
                } else {
                    open.lacking
                };
                let message = format!(
                    "{} heard of {named}, but had not heard its definition",
                    wording::players(lacking)
                );
                (
                    &logged::MISSED_DEFINITION,
                    message,
                    "send definitions once every player has joined and declared his version".into(),
                )
            }
        };
        Diagnostic {
            help,
            ..Diagnostic::new(lint, span, message)
        }
    }
}
