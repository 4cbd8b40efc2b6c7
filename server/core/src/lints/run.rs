//! Runs the lints, and keeps each message's results across edits that do not affect it.

use std::sync::LazyLock;

use super::check::NodeCheck;
use super::{Check, Context, Diagnostic, Options, ScriptContext, checks, logic, refused, settings};
use crate::analysis::{File, Script};
use crate::language::{Form, Sort};
use crate::model::{Dialect, Node, Summary};
use crate::syntax::Span;

struct Dispatch {
    by_form: Vec<Vec<NodeCheck>>,
    by_sort: Vec<(Sort, NodeCheck)>,
    by_message: Vec<NodeCheck>,
}

static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
    let mut dispatch = Dispatch {
        by_form: vec![Vec::new(); Form::ALL.len()],
        by_sort: Vec::new(),
        by_message: Vec::new(),
    };
    for (_, check) in checks() {
        match check {
            Check::Forms(forms, check) => forms
                .iter()
                .for_each(|form| dispatch.by_form[*form as usize].push(check)),
            Check::Sorts(sorts, check) => dispatch
                .by_sort
                .extend(sorts.iter().map(|sort| (*sort, check))),
            Check::Message(check) => dispatch.by_message.push(check),
            Check::Script(_) | Check::Elsewhere => {}
        }
    }
    dispatch
});

#[derive(Default)]
struct Entry {
    message: u64,
    /// What the names in the message stood for, and whether it started the file.
    checked_with: Option<(u64, bool)>,
    /// With spans that count from the start of the message.
    found: Vec<Diagnostic>,
    dropped: usize,
}

#[derive(Default)]
pub struct Cache {
    /// What else the results depend on.
    valid_for: Option<(Options, Dialect)>,
    entries: Vec<Entry>,
    /// How many diagnostics there were last time.
    count: usize,
}

impl Cache {
    fn align(&mut self, file: &File, options: &Options) {
        let valid_for = Some((options.clone(), file.dialect));
        if self.valid_for != valid_for {
            *self = Self {
                valid_for,
                ..Self::default()
            };
        }
        let messages = file.document.summaries();
        let same = |(entry, message): &(&Entry, &Summary)| entry.message == message.serial;
        let before = self.entries.iter().zip(messages).take_while(same).count();
        let after = self.entries[before..]
            .iter()
            .rev()
            .zip(messages[before..].iter().rev())
            .take_while(same)
            .count();
        let fresh = messages[before..messages.len() - after]
            .iter()
            .map(|m| Entry {
                message: m.serial,
                ..Entry::default()
            });
        self.entries
            .splice(before..self.entries.len() - after, fresh);
    }
}

/// The diagnostics of the main file, in order.
pub fn check(script: &Script, options: &Options) -> Vec<Diagnostic> {
    check_file(script, script.main(), options)
}

pub fn check_file(script: &Script, file: &File, options: &Options) -> Vec<Diagnostic> {
    let mut cx = ScriptContext::new(script, file, options);
    let mut errors = 0;
    for (index, message) in file.messages().enumerate() {
        let base = file.document.start(index);
        let span = || Span::new(0, message.text.len()).in_file(base);
        if options.only.is_none_or(|only| only.touches(span())) {
            let before = cx.found.len();
            // Errors go first, so once they fill the limit the rest need only be counted.
            cx.room = options.limit.saturating_sub(errors);
            cx.starts_file = base == 0;
            check_message(&mut cx, message.first_node());
            errors += cx.found[before..]
                .iter()
                .filter(|found| found.is_error())
                .count();
        }
    }
    finish(cx)
}

/// The same as `check`, less the work that `cache` saves. It gives no fixes.
pub fn check_cached(script: &Script, options: &Options, cache: &mut Cache) -> Vec<Diagnostic> {
    debug_assert!(!options.fixes && options.only.is_none());
    let file = script.main();
    cache.align(file, options);
    let mut cx = ScriptContext::new(script, file, options);
    let (mut found, mut dropped, mut taken) = (Vec::with_capacity(cache.count), 0, [0; 3]);
    for (index, (entry, (id, message))) in cache.entries.iter_mut().zip(file.numbered()).enumerate()
    {
        let base = file.document.start(index);
        let checked_with = Some((script.names.fingerprint(id), base == 0));
        if entry.checked_with != checked_with {
            (cx.room, cx.dropped) = (options.limit, 0);
            cx.starts_file = base == 0;
            check_message(&mut cx, message.first_node());
            entry.found = cx
                .found
                .drain(..)
                .map(|found| found.moved(base, 0))
                .collect();
            (entry.checked_with, entry.dropped) = (checked_with, cx.dropped);
        }
        dropped += entry.dropped;
        for diagnostic in &entry.found {
            let taken = &mut taken[diagnostic.severity as usize];
            *taken += 1;
            if *taken <= options.limit {
                found.push(diagnostic.clone().moved(0, base));
            } else {
                dropped += 1;
            }
        }
    }
    (cx.found, cx.dropped) = (found, dropped);
    let found = finish(cx);
    cache.count = found.len();
    found
}

fn check_message<'a>(cx: &mut Context<'a>, root: Node<'a>) {
    crate::cancel::checkpoint();
    refused::check(cx, root);
    settings::check_comments(cx, root);
    if root.message.is_blank() || refused::is_unreadable(root) {
        return;
    }
    let dispatch = &*DISPATCH;
    dispatch.by_message.iter().for_each(|check| check(cx, root));
    for node in root.whole_message().filter(|node| node.is_sound()) {
        let for_sort = dispatch
            .by_sort
            .iter()
            .filter(|(sort, _)| node.sort() == Some(*sort));
        for_sort.for_each(|(_, check)| check(cx, node));
        if let Some(form) = node.form() {
            dispatch.by_form[form as usize]
                .iter()
                .for_each(|check| check(cx, node));
        }
    }
}

fn finish(mut cx: ScriptContext) -> Vec<Diagnostic> {
    let limit = cx.options.limit;
    logic::off_pitch::spare_named_aims(&mut cx);
    for (lint, check) in checks().chain([settings::FILE_CHECK]) {
        if let (Check::Script(check), Some(severity)) = (check, cx.options.levels.of(lint)) {
            let graver = cx.found.iter().filter(|found| found.severity < severity);
            cx.room = limit.saturating_sub(graver.count());
            check(&mut cx);
        }
    }
    let (mut found, mut dropped) = (std::mem::take(&mut cx.found), cx.dropped);
    if found.len() > limit {
        found.sort_by_cached_key(|found| (found.severity, found.span));
        dropped += found.len() - limit;
        found.truncate(limit);
    }
    found.sort_by_cached_key(|found| (found.span.start, found.severity, found.span.end));
    if dropped > 0 && cx.options.only.is_none() {
        let span = found.last().map_or_else(Span::default, |last| last.span);
        found.push(settings::too_many(span, limit, dropped));
    }
    found
}
