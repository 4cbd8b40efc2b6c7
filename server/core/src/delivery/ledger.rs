//! What the players have been told, and the messages that take them from there to another script.

use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::{Contents, Digest};
use super::{Origin, Outgoing};
use crate::analysis::{DefId, Script};
use crate::language::{NameKind, Target, limits};
use crate::model::{Document, Node};
use crate::relay::Kind;
use crate::rewrite::split;

/// What to say although the ledger has it, because some player may not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Repeat {
    /// With the switches and deletions.
    pub definitions: bool,
    pub tokens: bool,
    pub remarks: bool,
}

impl Repeat {
    pub const ALL: Self = Self {
        definitions: true,
        tokens: true,
        remarks: true,
    };
}

#[derive(Default)]
pub struct Ledger {
    /// Each with the time at which the server took it.
    told: Vec<(Outgoing, u32)>,
    /// When each token was first told, so that it is repeated only for the cycles that it has left.
    starts: FxHashMap<Digest, u32>,
}

impl Ledger {
    pub fn add(&mut self, message: Outgoing, time: u32) {
        self.told.push((message, time));
    }

    /// The messages that leave the players as `script` alone would, one for each definition and
    /// token. An error is a line for the user.
    pub fn changes(
        &mut self,
        script: &[Outgoing],
        repeat: Repeat,
        time: u32,
    ) -> Result<Vec<Outgoing>, String> {
        let remarks = self.new_remarks(script, repeat.remarks);
        let old = script_of(self.told.iter().map(|(message, _)| message));
        let new = script_of(script);
        let mut plan = Plan {
            old: Contents::new(&old),
            new: Contents::new(&new),
            script,
            repeats: repeat.definitions,
            defined: FxHashSet::default(),
            lines: Vec::new(),
        };
        for (id, def) in new.names.defs.iter_enumerated() {
            if def.later.is_none() && !plan.new.is_deleted(id) {
                plan.define(id)?;
            }
        }
        if !repeat.tokens {
            self.starts.clear();
        }
        let mut tokens = Vec::new();
        for kind in [Kind::Advice, Kind::Info] {
            let has_told = self.told.iter().any(|(message, _)| message.kind == kind);
            let (clears, fresh) = match repeat.tokens {
                true => (has_told, self.unexpired(&plan, kind, time)),
                false => plan.new_tokens(kind),
            };
            let keyword = kind.keyword();
            tokens.extend(clears.then(|| (format!("({keyword} (clear))"), None)));
            for (token, age) in fresh {
                let text = plan.token(token, age)?;
                tokens.push((format!("({keyword} {text})"), plan.origin(token)));
            }
        }
        plan.switch_and_delete();
        plan.lines.extend(tokens);
        Ok([fit(&plan.lines)?, remarks].concat())
    }

    /// Forgets the remarks that have left the script, so that each is said again if it comes back.
    fn new_remarks(&mut self, script: &[Outgoing], repeats: bool) -> Vec<Outgoing> {
        let remarks = script.iter().filter(|message| message.is_remark());
        let kept: FxHashSet<_> = remarks.clone().map(|remark| &remark.text).collect();
        self.told
            .retain(|(told, _)| !told.is_remark() || (!repeats && kept.contains(&told.text)));
        let told = self.told.iter().map(|(message, _)| &message.text);
        let (fresh, _) = beyond(remarks.map(|remark| (&remark.text, remark)), told);
        fresh.into_iter().cloned().collect()
    }

    /// The script's tokens that still hold, each with the cycles since it was first told.
    fn unexpired<'a>(&mut self, plan: &Plan<'a>, kind: Kind, time: u32) -> Vec<(Node<'a>, u32)> {
        for token in plan.old.tokens(kind) {
            if let Some(digest) = plan.old.digest_of(token) {
                let (_, start) = self.told[position(plan.old.script, token)];
                self.starts.entry(digest).or_insert(start);
            }
        }
        let aged = plan.new.tokens(kind).into_iter().map(|token| {
            let digest = plan.new.digest_of(token);
            let start = digest.and_then(|digest| self.starts.get(&digest));
            (token, start.map_or(0, |start| time.saturating_sub(*start)))
        });
        aged.filter(|&(token, age)| cycles(token) >= age.into())
            .collect()
    }
}

/// A message without its `say`, and where it comes from.
type Line = (String, Option<Origin>);

struct Plan<'a> {
    old: Contents<'a>,
    new: Contents<'a>,
    /// The messages of `new`.
    script: &'a [Outgoing],
    repeats: bool,
    /// The names that `lines` defines.
    defined: FxHashSet<(NameKind, String)>,
    lines: Vec<Line>,
}

impl<'a> Plan<'a> {
    fn origin(&self, node: Node) -> Option<Origin> {
        self.script[position(self.new.script, node)].origin.clone()
    }

    /// Sends a definition that the players lack, after those that it needs.
    fn define(&mut self, id: DefId) -> Result<(), String> {
        let (script, name) = (self.new.script, self.new.name(id));
        let (kind, definition) = (script.names.def(id).kind, script.definition_node(id));
        let Some(digest) = self.new.digest(id) else {
            return Err(super::wording::error(
                self.origin(definition).as_ref(),
                &format!(
                    "`{name}` leads to a rule that applies itself through `all`, and so can be sent only to players who have heard nothing; define each rule before it is named"
                ),
            ));
        };
        let known = self.old.in_force(kind, &name);
        let is_known = known.and_then(|old| self.old.digest(old)) == Some(digest);
        if (is_known && !self.repeats) || !self.defined.insert((kind, name)) {
            return Ok(());
        }
        for target in self.new.targets(definition) {
            self.define(target)?;
        }
        let text = format!("(define {})", self.new.text(definition));
        self.lines.push((text, self.origin(definition)));
        Ok(())
    }

    /// Whether a token is gone, which only `(clear)` can say, and the tokens to send.
    fn new_tokens(&self, kind: Kind) -> (bool, Vec<(Node<'a>, u32)>) {
        let (old, new) = (self.old.tokens(kind), self.new.tokens(kind));
        let all = new.into_iter().map(|token| (token, 0));
        let (fresh, is_any_gone) = beyond(
            all.clone().map(|aged| (self.new.digest_of(aged.0), aged)),
            old.into_iter().map(|token| self.old.digest_of(token)),
        );
        (is_any_gone, if is_any_gone { all.collect() } else { fresh })
    }

    /// Sends what a token needs, and gives its text with `age` cycles fewer.
    fn token(&mut self, token: Node, age: u32) -> Result<String, String> {
        for target in self.new.targets(token) {
            self.define(target)?;
        }
        let rest = token.args().skip(1).map(|part| self.new.text(part));
        let left = cycles(token) - i64::from(age);
        Ok(format!("({left} {})", Vec::from_iter(rest).join(" ")))
    }

    fn switch_and_delete(&mut self) {
        let (old, new) = (self.old.script, self.new.script);
        let (mut on, mut off, mut kept) = (Vec::new(), Vec::new(), FxHashSet::default());
        let rules = new.names.of_kind(NameKind::Rule);
        for id in rules.filter(|&id| !self.new.is_deleted(id)) {
            let name = self.new.name(id);
            let known = self.old.in_force(NameKind::Rule, &name);
            let is_on = known.is_some_and(|id| old.activation().ends_on(id))
                && !self.defined.contains(&(NameKind::Rule, name.clone()));
            match (is_on, new.activation().ends_on(id)) {
                (false, true) => on.push(name.clone()),
                (true, false) => off.push(name.clone()),
                _ => {}
            }
            kept.insert(name);
        }
        // A player who was away may have missed a deletion.
        let may_be_known = |&id: &DefId| {
            old.names.def(id).later.is_none() && (self.repeats || !self.old.is_deleted(id))
        };
        let known = old.names.of_kind(NameKind::Rule).filter(may_be_known);
        let gone = known.map(|id| self.old.name(id));
        let gone: Vec<_> = gone.filter(|name| !kept.contains(name)).collect();
        for (start, names, end) in [
            ("(rule (off", off, "))"),
            ("(rule (on", on, "))"),
            ("(delete", gone, ")"),
        ] {
            let ids = match &names[..] {
                [] => continue,
                [only] => only.clone(),
                _ => format!("({})", names.join(" ")),
            };
            self.lines.push((format!("{start} {ids}{end}"), None));
        }
    }
}

fn script_of<'a>(messages: impl IntoIterator<Item = &'a Outgoing>) -> Script {
    let lines = messages.into_iter().flat_map(|sent| [&sent.text, "\n"]);
    Script::of_text(&lines.collect::<String>(), Target::V11)
}

/// Which of the messages given to `script_of` holds a node.
fn position(script: &Script, node: Node) -> usize {
    script.line(node) - 1
}

fn cycles(token: Node) -> i64 {
    token.first().map_or(0, |cycles| cycles.int().into())
}

/// The items that are left once each old key has taken one, and whether any key found none.
fn beyond<K: std::hash::Hash + Eq, T>(
    new: impl Iterator<Item = (K, T)>,
    old: impl Iterator<Item = K>,
) -> (Vec<T>, bool) {
    let (mut counts, mut left) = (FxHashMap::<K, usize>::default(), Vec::new());
    for key in old {
        *counts.entry(key).or_default() += 1;
    }
    for (key, item) in new {
        match counts.get_mut(&key) {
            Some(count @ 1..) => *count -= 1,
            _ => left.push(item),
        }
    }
    (left, counts.values().any(|&count| count > 0))
}

/// Splits the lines that are too long.
fn fit(lines: &[Line]) -> Result<Vec<Outgoing>, String> {
    let said = lines.iter().flat_map(|(text, _)| ["(say ", text, ")\n"]);
    let document = Document::new(&said.collect::<String>());
    let mut messages = Vec::new();
    for (message, (_, origin)) in document.messages().iter().zip(lines) {
        let whole = Outgoing::of(message.first_node(), origin.clone());
        if let Some(whole) = whole.filter(|whole| whole.size <= limits::MESSAGE_BYTES) {
            messages.push(whole);
            continue;
        }
        let parts = split::message(message.first_node(), Target::V19).map_err(|_| {
            super::wording::error(
                origin.as_ref(),
                "this is too long for a message once `all` and its names are written out; make it shorter",
            )
        })?;
        for part in Document::new(&parts.join("\n")).messages() {
            messages.extend(
                part.root()
                    .and_then(|root| Outgoing::of(root, origin.clone())),
            );
        }
    }
    Ok(messages)
}
