//! Where variables are bound and used.
//!
//! A variable belongs to the innermost rule around it, unless an outer condition binds it. One
//! in a named condition, directive, region or action belongs to the rule that uses the name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definitions, Script};
use crate::language::{Form, NameKind, Sort};
use crate::model::{ElementId, Node};

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub variable: Node<'a>,
    /// The variable itself, or the name through which it is reached.
    pub seen_at: Node<'a>,
}

pub fn binds(variable: Node) -> bool {
    let set_owner = variable
        .parent()
        .filter(|set| set.category() == Some(Sort::Players))
        .and_then(Node::parent);
    variable.sort() == Some(Sort::Variable)
        || matches!(
            set_owner.and_then(Node::form),
            Some(Form::Owner | Form::Count | Form::Count2001)
        )
}

pub fn in_point(variable: Node) -> bool {
    variable
        .parent()
        .is_some_and(|parent| parent.form() == Some(Form::AtPlayer))
}

/// Whether a node is a rule or token, with a condition of its own.
pub fn is_scope(node: Node) -> bool {
    matches!(
        node.form(),
        Some(Form::Orders | Form::Nested | Form::Timed | Form::Untimed)
    )
}

/// The variables in a node and in what it names. Also whether all of that could be read.
pub fn occurrences<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
) -> (Vec<Occurrence<'a>>, bool) {
    let mut search = Search {
        definitions,
        found: Vec::new(),
        entered: FxHashSet::default(),
    };
    let is_complete = search.collect(node, None);
    (search.found, is_complete)
}

struct Search<'a> {
    definitions: Definitions<'a>,
    found: Vec<Occurrence<'a>>,
    /// Each name of the first node leads into a definition once, however often that is named.
    entered: FxHashSet<(ElementId, u64, ElementId)>,
}

impl<'a> Search<'a> {
    fn collect(&mut self, node: Node<'a>, via: Option<Node<'a>>) -> bool {
        let mut is_complete = true;
        for inner in node.descendants() {
            let seen_at = via.unwrap_or(inner);
            if inner.is_variable() {
                self.found.push(Occurrence {
                    variable: inner,
                    seen_at,
                });
            } else if inner.is_bracketed() {
                is_complete &= inner.is_sound();
            } else if inner
                .reference_kind()
                .is_some_and(|kind| kind != NameKind::Rule)
                && !self.definitions.is_closed(inner)
            {
                let Ok(body) = self.definitions.follow(inner) else {
                    is_complete = false;
                    continue;
                };
                if self
                    .entered
                    .insert((seen_at.id, body.message.serial, body.id))
                {
                    is_complete &= self.collect(body, Some(seen_at));
                }
            }
        }
        is_complete
    }
}

/// The distinct names of the variables in a node that pass a test.
pub fn names_in<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
    test: impl Fn(Node) -> bool,
) -> Vec<&'a str> {
    if !definitions.has_variables(node) {
        return Vec::new();
    }
    let variables = occurrences(definitions, node)
        .0
        .into_iter()
        .map(|found| found.variable);
    let mut names: Vec<_> = variables
        .filter(|variable| test(*variable))
        .map(Node::text)
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Where a rule's own condition first binds a variable.
fn binder_in<'a>(definitions: Definitions<'a>, scope: Node<'a>, name: &str) -> Option<Node<'a>> {
    let variables = occurrences(definitions, scope.arg_of(Sort::Condition)?)
        .0
        .into_iter()
        .map(|found| found.variable);
    variables
        .into_iter()
        .find(|variable| variable.text() == name && binds(*variable))
}

/// The rule or definition that a variable called `name` at `node` belongs to, and its binder.
pub fn scope_of<'a>(
    definitions: Definitions<'a>,
    node: Node<'a>,
    name: &str,
) -> (Node<'a>, Option<Node<'a>>) {
    let (scope, binder) = Scopes::new(definitions, name).of(node);
    let own = || {
        scope
            .descendants()
            .find(|v| !is_scope(scope) && v.is_variable() && v.text() == name && binds(*v))
    };
    (scope, binder.or_else(own))
}

/// Finds the scopes of one variable's tokens, reading each condition once.
struct Scopes<'a, 'n> {
    definitions: Definitions<'a>,
    name: &'n str,
    binders: FxHashMap<(u64, ElementId), Option<Node<'a>>>,
}

impl<'a, 'n> Scopes<'a, 'n> {
    fn new(definitions: Definitions<'a>, name: &'n str) -> Self {
        Self {
            definitions,
            name,
            binders: FxHashMap::default(),
        }
    }

    /// The outermost rule that binds it, with its binder; or else the innermost rule or definition.
    fn of(&mut self, node: Node<'a>) -> (Node<'a>, Option<Node<'a>>) {
        let (mut innermost, mut bound) = (None, None);
        for scope in node.ancestors().filter(|outer| is_scope(*outer)) {
            innermost.get_or_insert(scope);
            let binder = self
                .binders
                .entry((scope.message.serial, scope.id))
                .or_insert_with(|| binder_in(self.definitions, scope, self.name));
            if binder.is_some() {
                bound = Some((scope, *binder));
            }
        }
        let definition = || {
            node.ancestors()
                .find(|list| list.category() == Some(Sort::Definition))
        };
        bound.unwrap_or_else(|| (innermost.or_else(definition).unwrap_or(node), None))
    }
}

/// Every token that is the same variable, through all the rules that share a named part with it.
pub fn same_variable<'a>(script: &'a Script, variable: Node<'a>) -> Vec<Node<'a>> {
    let (name, definitions) = (variable.text(), script.definitions());
    let mut finder = Scopes::new(definitions, name);
    let mut scopes = vec![finder.of(variable).0];
    let mut seen = FxHashSet::from_iter([script.id(scopes[0])]);
    let mut users = FxHashMap::<_, Vec<_>>::default();
    for usage in script
        .names
        .uses
        .iter()
        .filter(|usage| usage.reference.kind != NameKind::Rule)
    {
        if let Some(id) = usage
            .target
            .filter(|&id| script.names.def(id).has_variables)
        {
            users.entry(id).or_default().push(script.use_node(usage));
        }
    }

    let mut found = Vec::new();
    while let Some(scope) = scopes.pop() {
        let mut linked = Vec::new();
        for Occurrence { variable, seen_at } in occurrences(definitions, scope).0 {
            if variable.text() == name && finder.of(seen_at).0 == scope {
                match script.names.target(seen_at) {
                    Some(id) => linked.push(script.definition_node(id)),
                    None => found.push(variable),
                }
            }
        }
        let own = scope.arg(0).and_then(|name| script.names.defined_by(name));
        let references = own.and_then(|id| users.get(&id)).into_iter().flatten();
        for &reference in references {
            linked.push(finder.of(reference).0);
        }
        for scope in linked {
            if seen.insert(script.id(scope)) {
                scopes.push(scope);
            }
        }
    }
    found.sort_by_key(|node| script.id(*node));
    found
}
