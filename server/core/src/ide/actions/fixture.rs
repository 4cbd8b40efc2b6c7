//! Test helpers. `$0` marks the cursor, or twice the ends of a selection.

use super::{Action, ActionKind, Query, code_actions};
use crate::analysis::Script;
use crate::ide::Alone;
use crate::ide::fixture::{applied, at_cursor};
use crate::lints::fixture::dedent;
use crate::lints::{Cache, Options};
use crate::settings::parse_config;
use crate::syntax::Span;

fn offered(fixture: &str, only: Option<ActionKind>) -> (Script, Vec<Action>) {
    let (script, start) = at_cursor(fixture);
    let end = dedent(fixture).replacen("$0", "", 1).find("$0");
    let query = Query {
        script: &script,
        settings: &parse_config("mirror = [[4, 5], [9, 10]]").unwrap(),
        options: &Options {
            every_occurrence: true,
            ..Options::default()
        },
        span: Span::new(start, end.unwrap_or(start)),
        only: only.as_ref().map(std::slice::from_ref),
        is_automatic: false,
    };
    let actions = code_actions(&query, &Alone, &mut Cache::default());
    (script, actions)
}

pub fn titles(fixture: &str, only: Option<ActionKind>) -> Vec<String> {
    let (_, actions) = offered(fixture, only);
    actions.into_iter().map(|action| action.title).collect()
}

/// The text after the first action whose title starts so, or why that is disabled.
#[track_caller]
pub fn outcome(title: &str, fixture: &str) -> Result<String, String> {
    let (script, actions) = offered(fixture, None);
    let Some(action) = actions
        .iter()
        .find(|action| action.title.starts_with(title))
    else {
        panic!("{:#?}", titles(fixture, None));
    };
    match &action.disabled {
        Some(reason) => Err(reason.clone()),
        None => Ok(applied(&script, &action.edits)),
    }
}

#[track_caller]
pub fn check(title: &str, before: &str, after: &str) {
    let text = outcome(title, before).unwrap();
    assert!(text == dedent(after), "got\n{text}");
}

#[track_caller]
pub fn refused(title: &str, fixture: &str, because: &str) {
    let reason = outcome(title, fixture).unwrap_err();
    assert!(reason.contains(because), "{reason}");
}
