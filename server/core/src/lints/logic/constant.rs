//! The search that `never-true` and `always-true` share. It finds the innermost condition
//! that is constant, and nothing around it.

use smallvec::SmallVec;

use crate::analysis::{Definitions, Solver, variables};
use crate::language::{Form, Sort};
use crate::lints::{Context, Draft, Lint};
use crate::model::{Condition, Kind, Node};

pub struct Constant<'a> {
    pub condition: Node<'a>,
    pub truth: bool,
    /// The fewest parts that decide it.
    pub parts: Vec<Node<'a>>,
}

/// The parts of an `and`, or else the condition.
pub fn conjuncts<'a>(condition: Node<'a>, parts: &mut Vec<Node<'a>>) {
    match condition.sound_form() {
        Some(Form::And) => condition.args().for_each(|part| conjuncts(part, parts)),
        _ => parts.push(condition),
    }
}

/// The parts of the conditions of the rules around a node, from the outermost on.
pub fn around<'a>(cx: &Context<'a>, node: Node<'a>) -> Vec<Node<'a>> {
    let scopes = node.ancestors().filter(|outer| variables::is_scope(*outer));
    let conditions = scopes.filter_map(|scope| scope.arg_of(Sort::Condition));
    let outer: SmallVec<[_; 4]> = conditions
        .filter(|condition| *condition != node && cx.can_afford(*condition))
        .collect();
    let mut parts = Vec::new();
    for condition in outer.into_iter().rev() {
        conjuncts(condition, &mut parts);
    }
    parts
}

/// Returns whether this condition or one inside it is constant.
pub fn search<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
    found: &mut Vec<Constant<'a>>,
) -> bool {
    let Some(condition) = Condition::of(node) else {
        return false;
    };
    let is_leaf = |part: Node| part.size() <= 2;
    // Parts that are not constant make no constant `not`, true `and` or false `or`. Names and
    // plain constants have not been looked at.
    let (may_fail, may_hold) = match condition {
        Condition::And(_) | Condition::Or(_) | Condition::Not(_) => {
            let mut has_constant = false;
            for part in node.args() {
                has_constant |= search(definitions, part, found);
            }
            if has_constant {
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
    conjuncts(node, &mut parts);
    if let Some(clash) = may_fail.then(|| solver.clash(&parts, true)).flatten() {
        if !is_old_news(&clash) {
            found.push(Constant {
                condition: node,
                truth: false,
                parts: clash,
            });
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
        found.push(Constant {
            condition: node,
            truth: true,
            parts: cover,
        });
    }
    !binds
}

/// Marks the last of the parts that decide, and points at the others.
pub fn report<'a>(
    cx: &mut Context<'a>,
    lint: &'static Lint,
    truth: bool,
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

    cx.report(lint, *last, |draft| {
        let label = match (others.is_empty(), !truth) {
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
