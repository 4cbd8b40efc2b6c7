//! The tactics board and the pitch split: the whole script in a situation, with the part at the
//! cursor set off.

mod drag;
mod focus;
mod map;

use super::Location;
use crate::analysis::{NodeId, Script, Situation, Vec2};
use crate::host::Loaded;
use crate::language::Sort;
use crate::model::Node;
use crate::picture::{self, Scene, Sketch};
use crate::print::verdict::{label, verdict};
use crate::program::{RuleState, Verdict};
pub use drag::{Moved, Undo, drag, preview, way_to};
pub use focus::focus;
use focus::{rule_at, title};
pub use map::map;

/// A list of more is of no use to the eye. Those that hold come first.
const MAX_RULES: usize = 1_000;

pub struct RuleRow {
    pub origin: NodeId,
    pub name: String,
    /// What tells a token of advice or info from the others.
    pub label: Option<String>,
    pub state: &'static str,
    pub reason: String,
    /// The rules that are written directly inside it.
    pub nested: Vec<RuleRow>,
}

pub struct Board {
    pub title: String,
    /// The definition, token or nested rule at the cursor.
    pub focus: Option<NodeId>,
    pub svg: String,
    /// Where each shape of the picture is written.
    pub sources: Vec<NodeId>,
    pub notes: Vec<String>,
    pub rules: Vec<RuleRow>,
}

fn row(script: &Script, rule: RuleState) -> RuleRow {
    let ((state, reason), node) = (verdict(script, rule), script.node(rule.origin()));
    let is_token = matches!(node.category(), Some(Sort::Token | Sort::UntimedToken));
    let directive = is_token.then(|| node.arg_of(Sort::Directive)).flatten();
    RuleRow {
        origin: rule.origin(),
        name: rule.name().to_owned(),
        label: directive.map(|first| format!("{}: {}", label(script, rule), first.excerpt())),
        state,
        reason,
        nested: rule.nested().map(|inner| row(script, inner)).collect(),
    }
}

/// The picture is laid out for `width` pixels. A rule that neither holds nor has the cursor is
/// listed only if it `is_wanted`.
pub fn board<'a>(
    loaded: &'a Loaded,
    cursor: Option<Node<'a>>,
    situation: &Situation,
    width: u32,
    is_wanted: impl Fn(NodeId) -> bool,
) -> Board {
    let (script, mut evaluator) = (&loaded.script, loaded.program().evaluator());
    let evaluation = evaluator.explain(situation);
    let focus = focus(script, cursor);
    let mut sketch = Sketch::new(script, situation);
    sketch.orders(evaluation);
    if let Some(part) = focus {
        sketch.focus(part);
    }
    let (scene, mut sources) = (sketch.finish(), Vec::new());
    let svg = picture::svg(&scene, width, Some(&mut sources));

    let (mut rules, mut notes) = (Vec::from_iter(evaluation.rules()), scene.notes);
    let chosen = focus.map(|part| script.id(part).message);
    let is_chosen = |rule: &RuleState| Some(rule.origin().message) == chosen;
    let holds = |rule: &RuleState| rule.verdict() == Verdict::Holds;
    if rules.len() > MAX_RULES {
        notes.push(format!(
            "Only {MAX_RULES} of the {} rules are listed.",
            rules.len()
        ));
        rules.sort_by_key(|rule| (!is_chosen(rule), !holds(rule)));
        rules.truncate(MAX_RULES);
    }
    rules.retain(|rule| holds(rule) || is_chosen(rule) || is_wanted(rule.origin()));
    Board {
        title: title(script, focus),
        focus: focus.map(|part| script.id(part)),
        svg,
        sources,
        notes,
        rules: rules.into_iter().map(|rule| row(script, rule)).collect(),
    }
}

/// The whole script as it is heard.
pub fn overview(loaded: &Loaded, situation: &Situation) -> Scene {
    let situation = Situation {
        ball: Some(situation.ball.unwrap_or_default()),
        ..*situation
    };
    let mut evaluator = loaded.program().evaluator();
    let evaluation = evaluator.evaluate(&situation);
    let mut sketch = Sketch::new(&loaded.script, &situation);
    sketch.orders(evaluation);
    sketch.name_undecided(evaluation);
    sketch.finish()
}

/// The part at the cursor in text, or the whole script if the cursor is on none. Also where that
/// has the ball.
pub fn text_picture(
    loaded: &Loaded,
    cursor: Option<Node>,
    situation: &Situation,
    columns: usize,
) -> (String, Option<Vec2>) {
    let (title, scene) = match focus(&loaded.script, cursor) {
        Some(part) => one_part(loaded, part, situation),
        None => ("the whole script".into(), overview(loaded, situation)),
    };
    let text = picture::text(&scene, columns);
    (format!("{title}\n{text}"), scene.balls.first().copied())
}

/// Its title and its picture. In a situation, a rule is drawn as it fares there.
fn one_part(loaded: &Loaded, part: Node, situation: &Situation) -> (String, Scene) {
    let (script, mut evaluator) = (&loaded.script, None);
    let title = title(script, Some(part));
    let evaluation = (*situation != Situation::default()).then(|| {
        evaluator
            .insert(loaded.program().evaluator())
            .explain(situation)
    });
    let Some(rule) = evaluation.and_then(|it| rule_at(it, script.id(part))) else {
        return (title, Sketch::of_parts(script, &[part], situation));
    };
    let ((state, reason), mut sketch) = (verdict(script, rule), Sketch::new(script, situation));
    sketch.heed(rule.evaluation);
    sketch.alone(part);
    let mut scene = sketch.finish();
    scene.notes.extend((!reason.is_empty()).then_some(reason));
    (format!("{title}: {state}"), scene)
}

#[cfg(test)]
mod tests;
