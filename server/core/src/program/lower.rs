//! From a message that some version accepts to `Code`.

use index_vec::Idx;

use super::code::{
    Action, ActionId, Code, Condition, ConditionId, Count, Directive, DirectiveId, Part, Region,
    RegionId, Rule, RuleId, Set, Test, Token, VariableId,
};
use crate::analysis::{Figure, MessageId, NodeId, Players, UseId, Vec2, members};
use crate::language::{Form, NameKind, Sort};
use crate::model::{self, Kind, Node, Nodes};

const SOUND: &str = "every part of an accepted message is sound";

pub struct Origin {
    pub id: MessageId,
    pub means_2001: bool,
    pub cycle: u32,
}

pub fn message(code: &mut Code, root: Node, origin: Origin) {
    let (mut lowering, message) = (Lowering { code, origin }, root.unwrapped());
    for reference in &root.message.references {
        let origin = lowering.id(root.at(reference.element));
        lowering.code.uses.push(origin);
    }
    for definition in &root.message.definitions {
        let body = lowering.definition(definition.kind, root.at(definition.name));
        lowering.code.bodies.push(body);
    }
    match message.form() {
        Some(Form::Advice | Form::Advice2001) => lowering.tokens(message, false),
        Some(Form::Info | Form::Info2001) => lowering.tokens(message, true),
        _ => {}
    }
}

struct Lowering<'c> {
    code: &'c mut Code,
    origin: Origin,
}

impl Lowering<'_> {
    fn id(&self, node: Node) -> NodeId {
        NodeId {
            message: self.origin.id,
            element: node.id,
        }
    }

    fn use_id(&self, name: Node) -> UseId {
        let references = &name.message.references;
        self.code.uses.next_idx() - references.len()
            + references.partition_point(|reference| reference.element < name.id)
    }

    fn part<Id>(&mut self, node: Node, lower: fn(&mut Self, Node) -> Id) -> Part<Id> {
        match node.kind() {
            Kind::Str => Part::Named(self.use_id(node)),
            _ => Part::Written(lower(self, node)),
        }
    }

    fn parts<'a, Id>(
        &mut self,
        nodes: impl IntoIterator<Item = Node<'a>>,
        lower: fn(&mut Self, Node) -> Id,
    ) -> Box<[Part<Id>]> {
        let mut parts = Vec::new();
        for node in nodes {
            parts.push(self.part(node, lower));
        }
        parts.into()
    }

    fn definition(&mut self, kind: NameKind, name: Node) -> Part<usize> {
        fn numbered(part: Part<impl Idx>) -> Part<usize> {
            match part {
                Part::Written(id) => Part::Written(id.index()),
                Part::Named(usage) => Part::Named(usage),
            }
        }
        let definition = name.parent().expect(SOUND);
        let body = definition.body().expect(SOUND);
        match kind {
            NameKind::Condition => numbered(self.part(body, Self::condition)),
            NameKind::Directive => numbered(self.part(body, Self::directive)),
            NameKind::Region => numbered(self.part(body, Self::region)),
            NameKind::Action => numbered(self.part(body, Self::action)),
            NameKind::Rule => {
                let is_model = definition
                    .arg_of(Sort::RuleKind)
                    .is_some_and(|kind| kind.text() == "model");
                let id = self.rule(body, name.text().into(), is_model, None);
                self.code.rules[id].origin = self.id(definition);
                Part::Written(id.index())
            }
        }
    }

    fn tokens(&mut self, message: Node, is_info: bool) {
        let name = if is_info { "info" } else { "advice" };
        let shared_cycles = message.arg_of(Sort::Int);
        for token in message.args().filter(|token| token.is_bracketed()) {
            if matches!(token.form(), Some(Form::Forget | Form::Forget2001)) {
                self.code.tokens[usize::from(is_info)].clear();
                continue;
            }
            let cycles = token
                .arg_of(Sort::Int)
                .or(shared_cycles)
                .expect(SOUND)
                .int();
            let token = Token {
                rule: self.rule(token, name.into(), is_info, None),
                last_cycle: i64::from(self.origin.cycle) + i64::from(cycles),
            };
            self.code.tokens[usize::from(is_info)].push(token);
        }
    }

    fn rule(
        &mut self,
        node: Node,
        name: Box<str>,
        is_model: bool,
        parent: Option<RuleId>,
    ) -> RuleId {
        let id = self.code.rules.next_idx();
        let rule = Rule {
            name,
            origin: self.id(node),
            size: node.size(),
            is_model,
            parent,
            outermost: parent.map_or(id, |parent| self.code.rules[parent].outermost),
            condition: node
                .arg_of(Sort::Condition)
                .map(|condition| self.part(condition, Self::condition)),
            directives: self
                .parts(
                    node.args()
                        .filter(|part| part.sort() == Some(Sort::Directive)),
                    Self::directive,
                )
                .into(),
            nested: Vec::new(),
            named: Vec::new(),
        };
        self.code.rules.push(rule);
        match node.form() {
            Some(Form::Nested) => node
                .args()
                .skip(1)
                .for_each(|inner| self.inner_rule(inner, id)),
            Some(Form::IdList) | None => self.inner_rule(node, id),
            _ => {}
        }
        id
    }

    fn inner_rule(&mut self, node: Node, outer: RuleId) {
        match node.form() {
            Some(Form::IdList) => node.args().for_each(|name| self.inner_rule(name, outer)),
            Some(_) => {
                let Rule {
                    name,
                    nested,
                    is_model,
                    ..
                } = &self.code.rules[outer];
                let id = self.rule(
                    node,
                    format!("{name}.{}", nested.len() + 1).into(),
                    *is_model,
                    Some(outer),
                );
                self.code.rules[outer].nested.push(id);
            }
            None => {
                let usage = self.use_id(node);
                self.code.rules[outer].named.push(usage);
            }
        }
    }

    fn condition(&mut self, node: Node) -> ConditionId {
        use model::Condition as Written;
        let count = |set, test, (min, max)| {
            Condition::Count(Box::new(Count {
                set,
                test,
                min,
                max,
            }))
        };
        let condition = match Written::of(node).expect(SOUND) {
            Written::Named(_) => unreachable!("`part` takes the names"),
            Written::Constant(truth) => Condition::Constant(truth),
            Written::And(parts) => Condition::And(self.quickest_first(parts)),
            Written::Or(parts) => Condition::Or(self.quickest_first(parts)),
            Written::Not(inner) => Condition::Not(self.part(inner, Self::condition)),
            Written::Mode(mode) => Condition::Mode(mode),
            Written::Compare {
                counter,
                comparison,
                value,
            } => Condition::Compare(counter, comparison, value),
            Written::BallIn(region) => Condition::BallIn(self.part(region, Self::region)),
            Written::Owner { team, players } => match self.set(players) {
                set if set.variables.is_empty() => Condition::Owner(team, set.numbers),
                set => count(set, Test::Owns(team), (1, 11)),
            },
            Written::Unum { variable, players } => count(
                self.set(variable),
                Test::IsAmong(self.set(players)),
                (1, 11),
            ),
            Written::Count {
                team,
                players,
                range,
                region,
            } => {
                let set = self.set(players);
                let range = range.unwrap_or((set.numbers.count(), 11));
                count(
                    set,
                    Test::StandsIn(team, self.part(region, Self::region)),
                    range,
                )
            }
        };
        let origin = self.id(node);
        self.code.conditions.push((condition, origin))
    }

    /// The parts of an `and` or `or`. Those that may have variables keep their order, which matters.
    fn quickest_first(&mut self, nodes: Nodes) -> Box<[Part<ConditionId>]> {
        let mut parts = self.parts(nodes, Self::condition);
        let is_quick = |part: &Part<ConditionId>| matches!(part, Part::Written(id) if matches!(self.code.conditions[*id].0, Condition::Constant(_) | Condition::Mode(_) | Condition::Compare(..) | Condition::Owner(..)));
        parts.sort_by_key(|part| !is_quick(part));
        parts
    }

    fn directive(&mut self, node: Node) -> DirectiveId {
        let written = model::Directive::of(node).expect(SOUND);
        let directive = Directive {
            negated: written.negated,
            team: written.team,
            players: self.set(written.players),
            actions: self.parts(written.actions, Self::action),
        };
        self.code.directives.push(directive)
    }

    fn action(&mut self, node: Node) -> ActionId {
        let kind = node.arg_of(Sort::Int).map(|kind| {
            kind.int()
                .wrapping_sub(self.origin.means_2001.into())
                .to_string()
        });
        let moves = node.arg_of(Sort::Moves).map(|set| {
            let has = |letter: &&str| set.args().any(|moves| moves.text().contains(letter));
            let letters: Vec<_> = ["p", "d", "c", "s"].into_iter().filter(has).collect();
            format!("{{{}}}", letters.join(" "))
        });
        let others = node.arg_of(Sort::Players).or(node.arg_of(Sort::Uniform));
        let action = Action {
            origin: self.id(node),
            keyword: node.form().expect(SOUND).info().head,
            region: node
                .arg_of(Sort::Region)
                .map(|region| self.part(region, Self::region)),
            others: others.map(|set| self.set(set)),
            detail: kind.or(moves).map(Into::into),
        };
        self.code.actions.push(action)
    }

    fn region(&mut self, node: Node) -> RegionId {
        let region = match model::Region::of(node).expect(SOUND) {
            model::Region::Union(parts) => Region::Union(self.parts(parts, Self::region)),
            _ => {
                let figure = Figure::lower(node, self.origin.means_2001, &mut |variable| {
                    self.variable(variable)
                })
                .ok()
                .expect(SOUND);
                let fixed = (!figure.moves()).then(|| figure.locate(&mut |_| Vec2::default()));
                Region::Figure {
                    folded: fixed.and_then(|piece| piece.ok()?),
                    figure: Box::new(figure),
                    size: node.size(),
                }
            }
        };
        let origin = self.id(node);
        self.code.regions.push((region, origin))
    }

    fn set(&mut self, node: Node) -> Set {
        let mut set = Set {
            numbers: Players::written(node).0,
            variables: Default::default(),
        };
        for variable in members(node).filter(|member| member.is_variable()) {
            set.variables.push(self.variable(variable));
        }
        set.variables.sort_unstable();
        set.variables.dedup();
        set
    }

    fn variable(&mut self, node: Node) -> VariableId {
        if let Some(&id) = self.code.variable_ids.get(node.text()) {
            return id;
        }
        let origin = self.id(node);
        let id = self.code.variables.push((node.text().into(), origin));
        self.code.variable_ids.insert(node.text().into(), id);
        id
    }
}
