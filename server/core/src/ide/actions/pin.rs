//! Sets the file's target.

use super::action::{Action, ActionKind, Query};
use super::trial::Trial;
use crate::analysis::Script;
use crate::language::Target;
use crate::lints::{Diagnostic, portability};
use crate::model::PragmaKind;
use crate::rewrite::{insert, reading};
use crate::syntax::{Edit, Span};

pub(super) fn offer(query: &Query, diagnostics: &[Diagnostic], trial: &mut Trial) -> Vec<Action> {
    let script = query.script;
    let is_asked = query.asks_for(ActionKind::PinTarget);
    if !is_asked
        && diagnostics
            .iter()
            .any(|found| *found.lint == portability::LINT)
    {
        return harmless(script, trial);
    }
    let line = |span: Span| script.main().document.source().line_of(span.start);
    let is_at_setting = query.only.is_none() && line(query.span) == written(script).map_or(0, line);
    // Each target costs a check of the whole file, and saving must never choose one.
    if query.is_automatic || !(is_asked || is_at_setting) {
        return Vec::new();
    }
    let targets = Target::ALL.into_iter().rev();
    let listed = targets.filter(|target| is_asked || *target != script.main().dialect.target);
    listed
        .map(|target| Outcome::of(script, target, trial).listed())
        .collect()
}

/// Quick fixes, for the targets that add no error and change no meaning.
fn harmless(script: &Script, trial: &mut Trial) -> Vec<Action> {
    let (file, errors) = (script.main(), trial.errors_before().len());
    let accepts_all = |target: &Target| {
        let mut heard = file
            .messages()
            .filter(|message| !file.dialect.refuses(message));
        *target != Target::Any && heard.all(|message| message.accepted.meets(target.versions()))
    };
    let targets = Target::ALL.into_iter().rev().filter(accepts_all);
    targets
        .map(|target| Outcome::of(script, target, trial))
        .filter(|outcome| outcome.keeps_meaning && outcome.errors <= errors)
        .map(Outcome::quick_fix)
        .collect()
}

/// The value in the `target=` comment that counts.
fn written(script: &Script) -> Option<Span> {
    let pragmas = script.main().messages().flat_map(|message| {
        let targets = message
            .pragmas
            .iter()
            .filter(|pragma| matches!(pragma.kind, PragmaKind::Target(_)));
        targets.map(|pragma| script.span_in(message, pragma.span))
    });
    pragmas.last()
}

struct Outcome {
    target: Target,
    edits: Vec<Edit>,
    errors: usize,
    keeps_meaning: bool,
    is_current: bool,
}

impl Outcome {
    fn of(script: &Script, target: Target, trial: &Trial) -> Self {
        let edits = vec![match written(script) {
            Some(span) => Edit::replace(span, target.name()),
            None => insert::setting(script, &format!("target={target}")),
        }];
        let edited = trial.apply(&edits);
        Self {
            target,
            errors: trial.errors_afresh(&edited).len(),
            keeps_meaning: reading::is_kept(script.main(), edited.main()),
            is_current: target == script.main().dialect.target,
            edits,
        }
    }

    fn quick_fix(self) -> Action {
        let title = format!("Pin the target to {}", self.target);
        Action::new(ActionKind::QuickFix, title, self.edits)
    }

    fn listed(self) -> Action {
        let errors = match self.errors {
            0 => "no errors".into(),
            1 => "1 error".into(),
            count => format!("{count} errors"),
        };
        let remark = match (self.is_current, self.keeps_meaning) {
            (true, _) => "; the target now",
            (_, false) => "; arcs or types change their meaning",
            _ => "",
        };
        let title = format!("Pin the target to {} ({errors}{remark})", self.target);
        Action::new(ActionKind::PinTarget, title, self.edits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::actions::fixture::{check, titles};

    #[test]
    fn lists_every_target_with_its_errors() {
        let fixture = "# coachlang: target=11\n(define (definer \"VeryLongName\" (null)))\n(define (definer \"Another_one\" (arc (pt 0 0) 0 9 30 60)))$0";
        assert_eq!(
            titles(fixture, Some(ActionKind::PinTarget)),
            [
                "Pin the target to 19 (2 errors)",
                "Pin the target to 11 (no errors; the target now)",
                "Pin the target to 2001 (no errors; arcs or types change their meaning)",
                "Pin the target to any (no errors)",
            ]
        );
        check(
            "Pin the target to any",
            "# Ours.\n# coachlang: target=1$09",
            "# Ours.\n# coachlang: target=any",
        );
    }

    #[test]
    fn as_a_quick_fix_it_does_no_harm() {
        let fixture = "(define (definer \"Very$0LongName\" (arc (pt 0 0) 0 9 30 60)))";
        let mut pins = titles(fixture, Some(ActionKind::QuickFix));
        pins.retain(|title| title.starts_with("Pin"));
        assert_eq!(pins, ["Pin the target to 11"]);
    }
}
