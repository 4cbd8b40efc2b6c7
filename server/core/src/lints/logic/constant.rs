//! The search that `never-true` and `always-true` share. It reports the innermost condition
//! that is constant, and nothing around it.

use super::{always_true, never_true};
use crate::analysis::{Solver, variables};
use crate::language::Form;
use crate::lints::{Context, Draft, Lint};
use crate::model::{Condition, Kind, Node};

/// Returns whether this condition or one inside it is constant.
pub fn check<'a>(cx: &mut Context<'a>, node: Node<'a>) -> bool {
    let (definitions, Some(condition)) = (cx.definitions, Condition::of(node)) else {
        return false;
    };
    let is_leaf = |part: Node| part.size() <= 2;
    // Parts that are not constant make no constant `not`, true `and` or false `or`. Names and
    // plain constants have not been looked at.
    let (may_fail, may_hold) = match condition {
        Condition::And(_) | Condition::Or(_) | Condition::Not(_) => {
            if node
                .args()
                .fold(false, |found, part| check(cx, part) | found)
            {
                return true;
            }
            let only_leaves = node.args().all(is_leaf);
            (
                only_leaves || node.form() == Some(Form::And),
                only_leaves || node.form() == Some(Form::Or),
            )
        }
        Condition::Compare { .. } | Condition::Count { .. } => (true, true),
        Condition::BallIn(region) => (
            matches!(region.form(), None | Some(Form::Null | Form::Union)),
            false,
        ),
        _ => return false,
    };
    let solver = Solver { definitions };
    // A name that is constant by itself is reported where it is defined.
    let is_old_news = |parts: &[Node<'a>]| {
        let [part] = parts else { return false };
        let name = part
            .arg(0)
            .filter(|_| part.form() == Some(Form::Not))
            .unwrap_or(*part);
        name.kind() == Kind::Str
            && definitions
                .written_out(name)
                .is_ok_and(|body| !is_leaf(body))
    };

    let mut parts = Vec::new();
    never_true::conjuncts(node, &mut parts);
    if let Some(clash) = may_fail.then(|| solver.clash(&parts, true)).flatten() {
        if !is_old_news(&clash) {
            never_true::report(cx, node, &clash);
        }
        return true;
    }
    let parts = if node.form() == Some(Form::Or) {
        node.args().collect()
    } else {
        vec![node]
    };
    let Some(cover) = may_hold.then(|| solver.clash(&parts, false)).flatten() else {
        return false;
    };
    // One that binds a variable has a use even so.
    let binds = !variables::names_in(definitions, node, variables::binds).is_empty();
    if !binds && !is_old_news(&cover) {
        always_true::report(cx, &cover);
    }
    !binds
}

/// Marks the last of the parts that decide, and points at the others.
pub fn report<'a>(
    cx: &mut Context<'a>,
    lint: &'static Lint,
    parts: &[Node<'a>],
    write: impl FnOnce(Draft<'a>) -> Draft<'a>,
) {
    let (definitions, Some((last, others))) = (cx.definitions, parts.split_last()) else {
        return;
    };
    let meaning = |part: Node<'a>| match part
        .reference_kind()
        .and_then(|_| definitions.follow(part).ok())
    {
        Some(body) => format!(", which is `{}`", body.excerpt()),
        None => String::new(),
    };
    let is_never = *lint == never_true::LINT;
    cx.report(lint, *last, |draft| {
        let label = match (others.is_empty(), is_never) {
            (true, true) => "this cannot hold",
            (true, false) => "this cannot fail",
            (false, true) => "… rules out this",
            (false, false) => "… or else this holds",
        };
        let draft = draft.label(format!("{label}{}", meaning(*last)));
        write(others.iter().fold(draft, |draft, other| {
            draft.related(*other, format!("this{} …", meaning(*other)))
        }))
    });
}
