//! Builds a scene from a part of a script, or from what a whole script tells the players.

use rustc_hash::{FxHashMap, FxHashSet};

use super::handles::grips;
use super::scene::{
    Area, Arrow, Handle, Look, Marker, Role, Scene, Spot, Stroke, default_position,
};
use crate::analysis::{
    Bindings, Bounds, DefId, Evaluation, Locator, Order, Players, Script, Shape, Situation,
    Unknown, Vec2,
};
use crate::language::{Form, NameKind, Sort, pitch};
use crate::model::{Condition, Directive, Kind, Node, Team};
use crate::print::verdict::point;

/// More of any one kind of thing would hide the pitch.
const MAX_ITEMS: usize = 150;
const MAX_NOTES: usize = 8;
/// The nodes that a picture of one part may visit.
const BUDGET: u32 = 5_000;

/// The innermost thing around a node that has a picture of its own.
pub fn drawable(node: Node) -> Option<Node> {
    node.ancestors().find(|node| {
        let sort = node.sort().or(node.category());
        let is_whole = matches!(
            sort,
            Some(Sort::Definition | Sort::Rule | Sort::RuleId | Sort::Token | Sort::UntimedToken)
        );
        is_whole
            || matches!(
                sort,
                Some(Sort::Region | Sort::Condition | Sort::Directive | Sort::Action)
            )
    })
}

/// A situation with a place for the ball and for every player.
pub fn filled_in(given: &Situation) -> Situation {
    let everyone = [Team::Our, Team::Opp]
        .into_iter()
        .flat_map(|team| Players::ALL.iter().map(move |n| (team, n)));
    let players = everyone
        .map(|(team, n)| {
            (
                (team, n),
                given.player(team, n).unwrap_or(default_position(team, n)),
            )
        })
        .collect();
    Situation {
        ball: Some(given.ball.unwrap_or_default()),
        players,
        ..given.clone()
    }
}

/// Who is told to do something.
#[derive(Clone)]
struct Actor {
    team: Team,
    players: Players,
    label: String,
    negated: bool,
}

pub struct Sketch<'a> {
    script: &'a Script,
    /// With a place for the ball and for every player, given or assumed.
    situation: Situation,
    given: Situation,
    scene: Scene,
    is_focus: bool,
    budget: u32,
    /// Where the players are drawn.
    placed: FxHashMap<(Team, u8), Vec2>,
    areas: FxHashMap<(Spot, [u64; 2]), usize>,
    arrows: FxHashSet<(Stroke, Role, [u64; 4])>,
    uses_ball: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(script: &'a Script, given: &Situation) -> Self {
        let situation = filled_in(given);
        let (scene, placed, areas, arrows) = Default::default();
        let mut sketch = Self {
            script,
            situation,
            given: given.clone(),
            scene,
            is_focus: false,
            budget: BUDGET,
            placed,
            areas,
            arrows,
            uses_ball: given.ball.is_some(),
        };
        for &((team, number), _) in &given.players {
            sketch.place(
                team,
                number,
                given.player(team, number).unwrap_or_default(),
                None,
            );
        }
        sketch
    }

    /// Some parts alone. If no ball is given, it lies where their conditions want it.
    pub fn of_parts(script: &'a Script, parts: &[Node<'a>], given: &Situation) -> Scene {
        let mut sketch = Self::new(script, given);
        if given.ball.is_none() {
            sketch.situation.ball = Some(
                parts
                    .iter()
                    .find_map(|part| wanted_ball(script, *part))
                    .unwrap_or_default(),
            );
        }
        parts.iter().for_each(|part| sketch.focus(*part));
        sketch.finish()
    }

    /// Goes on with another reading of the same files.
    pub fn with_script(&mut self, script: &'a Script) -> &mut Self {
        self.script = script;
        self
    }

    pub fn finish(mut self) -> Scene {
        let ball = self.ball();
        if self.uses_ball {
            self.scene.ball = Some(ball).filter(|ball| Bounds::ground().contains(*ball));
            self.scene
                .notes
                .insert(0, format!("Drawn for the ball at {}.", point(ball)));
        }
        self.scene
    }

    fn ball(&self) -> Vec2 {
        self.situation.ball.unwrap_or_default()
    }

    pub fn note(&mut self, note: String) {
        let notes = &mut self.scene.notes;
        if notes.len() <= MAX_NOTES && !notes.contains(&note) {
            notes.push(if notes.len() == MAX_NOTES {
                "More is left out.".into()
            } else {
                note
            });
        }
    }

    fn leave_out(&mut self, why: Unknown) {
        if self.scene.notes.len() <= MAX_NOTES {
            self.note(format!("Left out: {why}."));
        }
    }

    fn has_room(&mut self, count: usize) -> bool {
        let has_room = count < MAX_ITEMS * (1 + usize::from(self.is_focus));
        if !has_room && self.scene.notes.len() <= MAX_NOTES {
            self.note(format!(
                "Left out: what is past the limit of {MAX_ITEMS} shapes of a kind."
            ));
        }
        has_room
    }

    fn look(&self, role: Role, source: Node) -> Look {
        Look {
            role,
            is_focus: self.is_focus,
            source: Spot::of(source),
        }
    }

    /// The named regions, and what the players are told.
    pub fn orders(&mut self, evaluation: &Evaluation<'a>) {
        let is_placing = |order: &&Order| {
            !order.negated && matches!(order.action.form(), Some(Form::Pos | Form::Home))
        };
        // Players first, so that arrows find them; and `pos` before `home`, as it decides where they are.
        let mut orders: Vec<_> = evaluation.orders.iter().collect();
        orders.sort_by_key(|order| (!is_placing(order), order.action.form() == Some(Form::Home)));
        for order in orders {
            let actor = Actor {
                team: order.team,
                players: Players::numbered(order.player.into()),
                label: String::new(),
                negated: order.negated,
            };
            let has_ball = self
                .given
                .owner
                .is_none_or(|owner| owner == (order.team, order.player));
            if has_ball || !moves_ball(order.action) {
                self.action(order.action, &actor, &order.bindings);
            }
        }
        let (script, names) = (self.script, &self.script.names);
        for id in (0..names.defs.len() as DefId)
            .filter(|&id| names.def(id).kind == NameKind::Region && names.def(id).later.is_none())
        {
            if self.has_room(self.scene.areas.len()) {
                self.definition(script.definition_node(id), Role::Named);
            }
        }
        let undecided = evaluation
            .rules
            .iter()
            .flat_map(|rule| match &rule.verdict {
                crate::analysis::Verdict::Undecided(needs) => &needs[..],
                _ => &[],
            });
        let loose_ends = evaluation.loose_ends.iter().map(|(_, why)| why);
        undecided
            .chain(loose_ends)
            .filter(|why| why.is_fault())
            .for_each(|why| self.leave_out(*why));
        for root in script
            .roots()
            .filter(|root| script.file_of(root.place).refuses(root.message))
            .take(MAX_NOTES)
        {
            self.note(format!(
                "Left out: the refused message on line {} of {}.",
                script.line(root),
                script.file_of(root.place).name()
            ));
        }
    }

    /// Draws a part whether or not it holds, and sets it off from the rest.
    pub fn focus(&mut self, node: Node<'a>) {
        self.is_focus = true;
        match node
            .parent()
            .and_then(Directive::of)
            .filter(|_| node.sort() == Some(Sort::Action))
        {
            Some(directive) => self.told(node, &actor(&directive)),
            None => self.part(node),
        }
        self.is_focus = false;
    }

    fn definition(&mut self, definition: Node<'a>, role: Role) {
        let (Some(name), Some(body)) = (definition.arg(0), definition.body()) else {
            return self.leave_out(Unknown::Broken(definition));
        };
        let def = self
            .script
            .names
            .defined_by(name)
            .map(|id| self.script.names.def(id));
        match def.map(|def| (def.kind, def.can_expand())) {
            Some((NameKind::Region, true)) => drop(self.region(
                body,
                role,
                name.excerpt().trim_matches('"'),
                &Bindings::default(),
            )),
            Some((NameKind::Region, false)) => self.leave_out(Unknown::Endless(name)),
            _ => self.part(body),
        }
    }

    fn part(&mut self, node: Node<'a>) {
        let Some(left) = self.budget.checked_sub(1) else {
            return self.note("Left out: the rest, which is past the limit on expansion.".into());
        };
        self.budget = left;
        let unbound = Bindings::default();
        if node.sort() == Some(Sort::Region) {
            return drop(self.region(node, Role::Action, "", &unbound));
        }
        if node.reference_kind().is_some() {
            return self
                .script
                .follow(node)
                .map(|body| self.part(body))
                .unwrap_or_else(|why| self.leave_out(why));
        }
        if node.category() == Some(Sort::Definition) {
            return self.definition(node, Role::Action);
        }
        if node.kind() == Kind::List && !node.is_sound() {
            self.leave_out(Unknown::Broken(node));
        }
        if let Some(directive) = Directive::of(node) {
            return directive
                .actions
                .into_iter()
                .for_each(|action| self.told(action, &actor(&directive)));
        }
        match (node.category(), Condition::of(node)) {
            (Some(Sort::Action), _) => self.told(
                node,
                &Actor {
                    team: Team::Our,
                    players: Players::NONE,
                    label: String::new(),
                    negated: false,
                },
            ),
            (_, Some(Condition::BallIn(region))) => {
                drop(self.region(region, Role::Condition, "ball in", &unbound))
            }
            (
                _,
                Some(Condition::Count {
                    team,
                    players,
                    region,
                    ..
                }),
            ) => {
                self.region(
                    region,
                    Role::Condition,
                    &format!("{} {} in", team.name(), players.excerpt()),
                    &unbound,
                );
            }
            _ => node
                .args()
                .filter(|arg| arg.kind() == Kind::List || arg.reference_kind().is_some())
                .for_each(|arg| self.part(arg)),
        }
    }

    fn told(&mut self, action: Node<'a>, actor: &Actor) {
        match self.script.written_out(action) {
            Ok(action) if action.is_sound() => self.action(action, actor, &Bindings::default()),
            other => self.leave_out(other.map_or_else(|why| why, Unknown::Broken)),
        }
    }

    fn action(&mut self, action: Node<'a>, actor: &Actor, bindings: &Bindings<'a>) {
        let Some(form) = action.form() else { return };
        let role = if actor.negated {
            Role::Forbidden
        } else {
            Role::Action
        };
        let label = format!(
            "{}{}",
            if actor.negated { "dont " } else { "" },
            form.info().head
        );
        let look = self.look(role, action);
        let is_placing = matches!(form, Form::Pos | Form::Home);
        let mut goals = Vec::new();
        if let Some(region) = action.arg_of(Sort::Region) {
            let is_marked = is_placing
                && !actor.negated
                && (!actor.players.is_empty() || !actor.label.is_empty());
            let label = if is_marked || form.info().head != "clear" && moves_ball(action) {
                ""
            } else {
                &label
            };
            goals.extend(
                self.region(region, role, label, bindings)
                    .0
                    .first()
                    .map(|piece| piece.middle()),
            );
        }
        if let Some(set) = action
            .arg_of(Sort::Players)
            .or(action.arg_of(Sort::Uniform))
        {
            let team = if moves_ball(action) {
                actor.team
            } else {
                actor.team.other()
            };
            // Arrows to a whole team would say nothing.
            let others = Some(bindings.read(set).sure)
                .filter(|others| *others != Players::ALL)
                .unwrap_or_default();
            goals.extend(
                others
                    .iter()
                    .map(|number| self.position(team, number))
                    .collect::<Vec<_>>(),
            );
        }
        self.uses_ball |= moves_ball(action) || matches!(form.info().head, "markl" | "intercept");
        let (ball, forward) = (
            self.ball(),
            if actor.team == Team::Our { 1.0 } else { -1.0 },
        );
        match form {
            Form::Shoot => goals.push(Vec2::new(forward * pitch::HALF_LENGTH, 0.0)),
            Form::Intercept => goals.push(ball),
            Form::Clear | Form::OffsideLine => goals.clear(),
            Form::MarkLane | Form::MarkLaneTo | Form::MarkLane2001 => goals
                .iter_mut()
                .for_each(|goal| *goal = (*goal + ball) * 0.5),
            _ => {}
        }
        for goal in goals {
            if is_placing && !actor.negated {
                self.stand(actor, goal, form == Form::Home, look);
            } else if moves_ball(action) {
                let only_dribbles = action
                    .arg_of(Sort::Moves)
                    .is_some_and(|moves| moves.args().all(|kind| kind.text() == "d"));
                let stroke = if form == Form::Dribble || only_dribbles {
                    Stroke::Dribble
                } else {
                    Stroke::Pass
                };
                self.arrow(
                    ball,
                    goal,
                    stroke,
                    format!("{} {label}", actor.label).trim(),
                    look,
                );
            } else if !is_placing && actor.players != Players::ALL {
                for number in actor.players.iter() {
                    let from = self.position(actor.team, number);
                    self.arrow(from, goal, Stroke::Move, &label, look);
                }
            }
        }
    }

    /// Shows players at the place where they are told to be.
    fn stand(&mut self, actor: &Actor, at: Vec2, is_home: bool, look: Look) {
        let mut numbers = actor.players.iter();
        let (Some(number), None) = (numbers.next(), numbers.next()) else {
            if !actor.label.is_empty() {
                self.marker(Marker {
                    at,
                    team: actor.team,
                    label: actor.label.clone(),
                    is_ghost: false,
                    look: Some(look),
                });
            }
            return;
        };
        let Some(&now) = self.placed.get(&(actor.team, number)) else {
            return self.place(actor.team, number, at, Some(look));
        };
        let label = number.to_string();
        let drawn =
            self.scene.markers.iter_mut().find(|marker| {
                marker.at == at && marker.label == label && marker.team == actor.team
            });
        match drawn {
            Some(marker) if look.is_focus => marker.look = Some(look),
            Some(_) => return,
            None => self.marker(Marker {
                at,
                team: actor.team,
                label,
                is_ghost: true,
                look: Some(look),
            }),
        }
        let is_given = self.given.player(actor.team, number).is_some();
        let (from, to) = if is_home && !is_given {
            (at, now)
        } else {
            (now, at)
        };
        self.arrow(from, to, Stroke::Move, "", look);
    }

    fn place(&mut self, team: Team, number: u8, at: Vec2, look: Option<Look>) {
        if self.placed.insert((team, number), at).is_none() {
            self.marker(Marker {
                at,
                team,
                label: number.to_string(),
                is_ghost: false,
                look,
            });
        }
    }

    /// Where a player is drawn, which is a default place if nothing has given one.
    fn position(&mut self, team: Team, number: u8) -> Vec2 {
        if let Some(at) = self.placed.get(&(team, number)) {
            return *at;
        }
        self.assume(team, number)
    }

    fn assume(&mut self, team: Team, number: u8) -> Vec2 {
        let (at, label) = (default_position(team, number), number.to_string());
        if !self
            .scene
            .markers
            .iter()
            .any(|marker| marker.at == at && marker.label == label)
        {
            self.marker(Marker {
                at,
                team,
                label,
                is_ghost: true,
                look: None,
            });
            self.note("Players whose place is not given stand in a 4-3-3.".into());
        }
        at
    }

    fn marker(&mut self, marker: Marker) {
        if !Bounds::ground().contains(marker.at) {
            self.note(format!(
                "Left out: {} {} at {}, off the pitch.",
                marker.team.name(),
                marker.label,
                point(marker.at)
            ));
        } else if self.has_room(self.scene.markers.len()) {
            self.scene.markers.push(marker);
        }
    }

    fn arrow(&mut self, from: Vec2, to: Vec2, stroke: Stroke, label: &str, look: Look) {
        let ground = Bounds::ground();
        let key = (
            stroke,
            look.role,
            [from.x, from.y, to.x, to.y].map(f64::to_bits),
        );
        let is_visible = ground.contains(from) && ground.contains(to) && (to - from).length() > 3.0;
        if is_visible
            && self.has_room(self.scene.arrows.len())
            && (self.arrows.insert(key) || look.is_focus)
        {
            self.scene.arrows.retain(|arrow| {
                !look.is_focus || (arrow.from, arrow.to, arrow.stroke) != (from, to, stroke)
            });
            self.scene.arrows.push(Arrow {
                from,
                to,
                stroke,
                label: label.into(),
                look,
            });
        }
    }

    /// Draws a region and returns as much of it as could be located.
    fn region(
        &mut self,
        region: Node<'a>,
        role: Role,
        label: &str,
        bindings: &Bindings<'a>,
    ) -> Shape {
        let (mut pieces, mut handles) = (Vec::new(), Vec::new());
        let locator = Locator::new(self.script, &self.situation, bindings);
        let wants_handles = self.is_focus || self.scene.handles.len() < MAX_ITEMS;
        locator.pieces(region, &mut |node, piece| {
            if pieces.len() <= 2 * MAX_ITEMS {
                pieces.push((node, piece));
                handles.extend(
                    wants_handles
                        .then(|| grips(&locator, node))
                        .into_iter()
                        .flatten(),
                );
            }
        });
        let mut label = match region.kind() {
            Kind::Str if role != Role::Named => {
                format!("{label} {}", region.excerpt().trim_matches('"'))
                    .trim_start()
                    .to_owned()
            }
            _ if role == Role::Condition => format!("{label} here"),
            _ => label.to_owned(),
        };
        let mut shape = Shape::default();
        for (node, piece) in pieces {
            let Ok(piece) = piece.map_err(|why| self.leave_out(why)) else {
                continue;
            };
            shape.0.push(piece);
            self.show_anchors(node, bindings);
            if piece.bounds().intersection(Bounds::ground()).is_none() {
                self.note(format!(
                    "Left out: {}, which is off the pitch.",
                    node.excerpt()
                ));
                continue;
            }
            let middle = piece.middle();
            let (key, look) = (
                (Spot::of(node), [middle.x, middle.y].map(f64::to_bits)),
                self.look(role, node),
            );
            let area = Area {
                piece,
                label: std::mem::take(&mut label),
                look,
            };
            match self.areas.get(&key).copied() {
                Some(known) if look.is_focus => self.scene.areas[known] = area,
                None if self.has_room(self.scene.areas.len()) => {
                    self.areas.insert(key, self.scene.areas.len());
                    self.scene.areas.push(area);
                }
                _ => {}
            }
        }
        for (at, grip) in handles
            .into_iter()
            .filter(|(at, _)| Bounds::ground().contains(*at))
        {
            match self
                .scene
                .handles
                .iter_mut()
                .find(|handle| handle.grip == grip)
            {
                Some(handle) => handle.is_focus |= self.is_focus,
                None => self.scene.handles.push(Handle {
                    at,
                    grip,
                    is_focus: self.is_focus,
                }),
            }
        }
        shape
    }

    /// Shows the ball and the players that a piece moves with.
    fn show_anchors(&mut self, piece: Node<'a>, bindings: &Bindings<'a>) {
        for node in piece.descendants() {
            match crate::model::Point::of(node) {
                Some(crate::model::Point::Ball) => self.uses_ball = true,
                Some(crate::model::Point::Player { team, player }) => {
                    let unplaced = bindings
                        .read(player)
                        .sure
                        .filter(|number| self.given.player(team, number).is_none());
                    for number in unplaced.iter() {
                        self.assume(team, number);
                    }
                }
                _ => {}
            }
        }
    }
}

fn moves_ball(action: Node) -> bool {
    action.head().is_some_and(|head| {
        matches!(
            head.text(),
            "pass" | "dribble" | "bto" | "shoot" | "clear" | "hold"
        )
    })
}

fn actor(directive: &Directive) -> Actor {
    let players = Players::written(directive.players).0;
    let label = if players == Players::ALL {
        "all".into()
    } else {
        directive.players.excerpt().replace(['{', '}', '"'], "")
    };
    Actor {
        team: directive.team,
        players,
        label,
        negated: directive.negated,
    }
}

/// The middle of the first fixed region in which the rule around a node needs the ball.
fn wanted_ball<'a>(script: &'a Script, node: Node<'a>) -> Option<Vec2> {
    fn search<'a>(script: &'a Script, condition: Node<'a>) -> Option<Vec2> {
        match Condition::of(script.written_out(condition).ok()?)? {
            Condition::And(parts) | Condition::Or(parts) => {
                parts.into_iter().find_map(|part| search(script, part))
            }
            Condition::BallIn(region) => Some(
                Locator::fixed(script)
                    .region(region)
                    .ok()?
                    .0
                    .first()?
                    .middle(),
            ),
            _ => None,
        }
    }
    let node = if node.reference_kind() == Some(NameKind::Rule) {
        script.follow(node).ok()?
    } else {
        node
    };
    let start = if node.category() == Some(Sort::Definition) {
        node.body()?
    } else {
        node
    };
    let conditions = start
        .ancestors()
        .filter(|outer| outer.category() != Some(Sort::Condition))
        .filter_map(|rule| rule.arg_of(Sort::Condition));
    let mut small = conditions.filter(|condition| script.names.expanded_size(*condition) <= BUDGET);
    let middle = small
        .find_map(|condition| search(script, condition))
        .filter(|middle| Bounds::ground().contains(*middle))?;
    Some(middle.zip(middle, |value, _| value.round() + 0.0))
}
