//! The tactics board and the pitch split: the whole script in a situation, with the part at the
//! cursor set off.

use super::Location;
use crate::analysis::variables::is_scope;
use crate::analysis::{Locator, Script, Situation, UNBOUND, Vec2};
use crate::host::Loaded;
use crate::language::Sort;
use crate::model::Node;
use crate::picture::{self, Grip, Scene, Sketch, drawable};
use crate::print::verdict::verdict;
use crate::program::{RuleState, Verdict};
use crate::syntax::Edit;

/// A list of more is of no use to the eye. Those that hold come first.
const MAX_RULES: usize = 1_000;

pub struct RuleRow {
    pub name: String,
    pub state: &'static str,
    pub reason: String,
    pub location: Location,
    /// The rules that are written directly inside it.
    pub nested: Vec<RuleRow>,
}

pub struct Board {
    pub title: String,
    pub svg: String,
    /// Where each shape of the picture is written.
    pub sources: Vec<Location>,
    pub notes: Vec<String>,
    pub rules: Vec<RuleRow>,
}

/// The definition, token or nested rule at the cursor.
fn focus<'a>(script: &'a Script, cursor: Option<Node<'a>>) -> Option<Node<'a>> {
    let node = cursor?;
    let named = node
        .reference_kind()
        .and_then(|_| script.names.target(node))
        .map(|id| script.definition_node(id));
    let is_whole = |part: &Node| {
        matches!(
            part.category(),
            Some(Sort::Definition | Sort::Token | Sort::UntimedToken)
        )
    };
    // On the brackets around a lone definition, the definition is what is meant.
    let lone = || {
        node.root()
            .unwrapped()
            .args()
            .filter(is_whole)
            .try_fold(None, |only, part| only.is_none().then_some(Some(part)))
            .flatten()
    };
    let is_inner_rule = |part: &Node| is_scope(*part) && part.parent().is_some_and(is_scope);
    named
        .or_else(|| {
            node.ancestors()
                .find(|part| is_inner_rule(part) || is_whole(part))
        })
        .or_else(lone)
        .or_else(|| drawable(node))
}

fn title(script: &Script, focus: Option<Node>) -> String {
    match focus.map(|part| {
        (
            part,
            part.arg(0).and_then(|name| script.names.defined_by(name)),
        )
    }) {
        Some((_, Some(id))) => format!(
            "{} {}",
            script.names.def(id).kind.noun(),
            script.name_node(id).excerpt()
        ),
        Some((part, None)) => format!("line {}", script.line(part)),
        None => String::new(),
    }
}

fn row(script: &Script, rule: RuleState) -> RuleRow {
    let (state, reason) = verdict(script, rule);
    RuleRow {
        name: rule.name().to_owned(),
        state,
        reason,
        location: Location::of(script, script.node(rule.origin())),
        nested: rule.nested().map(|inner| row(script, inner)).collect(),
    }
}

pub fn board<'a>(loaded: &'a Loaded, cursor: Option<Node<'a>>, situation: &Situation) -> Board {
    let (script, mut evaluator) = (&loaded.script, loaded.program().evaluator());
    let evaluation = evaluator.explain(situation);
    let focus = focus(script, cursor);
    let mut sketch = Sketch::new(script, situation);
    sketch.orders(evaluation);
    if let Some(part) = focus {
        sketch.focus(part);
    }
    let scene = sketch.finish();
    let mut spots = Vec::new();
    let svg = picture::svg(&scene, 920, Some(&mut spots));

    let mut rules: Vec<_> = evaluation.rules().collect();
    if rules.len() > MAX_RULES {
        rules.sort_by_key(|rule| rule.verdict() != Verdict::Holds);
    }
    let mut notes = scene.notes;
    notes.extend(
        (rules.len() > MAX_RULES)
            .then(|| format!("Only {MAX_RULES} of the {} rules are listed.", rules.len())),
    );
    Board {
        title: title(script, focus),
        svg,
        sources: spots
            .into_iter()
            .map(|spot| Location::of(script, script.node(spot)))
            .collect(),
        notes,
        rules: rules
            .into_iter()
            .take(MAX_RULES)
            .map(|rule| row(script, rule))
            .collect(),
    }
}

/// The edits for a drag, and a location in their file.
pub fn drag(
    script: &Script,
    grip: Grip,
    to: Vec2,
    situation: &Situation,
) -> Option<(Location, Vec<Edit>)> {
    let situation = picture::filled_in(situation);
    let edits = picture::move_point(
        script,
        &Locator::new(script.definitions(), &situation, UNBOUND),
        grip,
        to,
    )?;
    Some((Location::of(script, script.node(grip.x)), edits))
}

/// The whole script as it is heard.
pub fn overview(loaded: &Loaded, situation: &Situation) -> Scene {
    let situation = Situation {
        ball: Some(situation.ball.unwrap_or_default()),
        ..*situation
    };
    let (mut sketch, mut evaluator) = (
        Sketch::new(&loaded.script, &situation),
        loaded.program().evaluator(),
    );
    let evaluation = evaluator.evaluate(&situation);
    sketch.orders(evaluation);
    sketch.name_undecided(evaluation);
    sketch.finish()
}

/// The part at the cursor in text, or the whole script if the cursor is on none.
pub fn text_picture(loaded: &Loaded, offset: usize, columns: usize) -> String {
    let script = &loaded.script;
    let focus = focus(script, script.node_at(offset));
    let scene = match focus {
        Some(part) => Sketch::of_parts(script, &[part], &Situation::default()),
        None => overview(loaded, &Situation::default()),
    };
    let title = Some(title(script, focus)).filter(|title| !title.is_empty());
    format!(
        "{}\n{}",
        title.as_deref().unwrap_or("the whole script"),
        picture::text(&scene, columns)
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{applied, at_cursor};

    /// Drags the handle that is at `from`.
    fn dragged(region: &str, from: (f64, f64), to: (f64, f64)) -> String {
        let (script, offset) = at_cursor(&format!("(define (definer$0 \"a\" {region}))"));
        let situation = Situation {
            ball: Some(Vec2::new(10.0, 10.0)),
            ..Situation::default()
        };
        let scene = Sketch::of_parts(
            &script,
            &[focus(&script, script.node_at(offset)).unwrap()],
            &situation,
        );
        let handle = scene
            .handles
            .iter()
            .find(|handle| handle.at == Vec2::new(from.0, from.1))
            .expect("a handle");
        let (_, edits) = drag(
            &script,
            handle.grip.to_string().parse().unwrap(),
            Vec2::new(to.0, to.1),
            &situation,
        )
        .unwrap();
        applied(&script, &edits)
            .replace("(define (definer \"a\" ", "")
            .strip_suffix("))")
            .unwrap()
            .to_owned()
    }

    #[test]
    fn a_drag_changes_the_numbers_that_put_the_point_there() {
        assert_eq!(
            dragged("(rec (pt 0.0 1) (pt 20 21))", (20.0, 1.0), (25.5, -3.0)),
            "(rec (pt 0.0 -3) (pt 25.5 21))"
        );
        assert_eq!(
            dragged("(pt 1-2 (pt ball))", (11.0, 8.0), (11.0, 15.0)),
            "(pt 1 5 (pt ball))"
        );
        assert_eq!(
            dragged(
                "((pt ball) * (pt 0.5 0.5) - (pt 1 1))",
                (4.0, 4.0),
                (0.0, 7.0)
            ),
            "((pt ball) * (pt 0.5 0.5) - (pt 5 -2))"
        );
    }

    #[test]
    fn odd_input_cannot_break_the_picture() {
        let (script, offset) = at_cursor(
            r#"(define (definer "<b>" (reg (arc (pt 1e300 0) 0 1e308 1e300 5) (tri (pt -1e308 0) (pt 1e308 1) (pt 0 9)) (pt 1e999 0) "none"$0)))"#,
        );
        let loaded = Loaded::new(script, Default::default(), None);
        let board = board(
            &loaded,
            loaded.script.node_at(offset),
            &Situation::default(),
        );
        assert!(
            board.svg.contains("&lt;b&gt;")
                && !board.svg.contains("NaN")
                && !board.svg.contains("inf")
        );
        assert_eq!(
            board.notes,
            [
                "Left out: (pt 1e999 0), which is not finite.",
                "Left out: \"none\", which is not defined."
            ]
        );
    }
}
