//! Things that coaches write often, and that take several forms.

use super::Completer;
use super::item::{Item, ItemKind, plain};
use crate::language::{Sort, Versions};

/// What each is, its name, what it does and its snippet. A slot holds a whole argument, so that
/// another can be typed over it.
const TEMPLATES: [(Sort, &str, &str, &str); 4] = [
    (
        Sort::Command,
        "newrule",
        "a rule, switched on",
        "(define (definerule ${1:Name} direc (${2:(true)} (do our {${3:0}} ${4:(hold)}))))\n(rule (on ${1:Name}))",
    ),
    (
        Sort::Command,
        "newregion",
        "a named rectangle",
        "(define (definer \"${1:Name}\" (rec (pt ${2:-10} ${3:-10}) (pt ${4:10} ${5:10}))))",
    ),
    (
        Sort::Region,
        "circle",
        "a whole disc",
        "(arc ${1:(pt ball)} 0 ${2:10} 0 360)",
    ),
    (
        Sort::Point,
        "follow",
        "a place that follows the ball",
        "((pt ball) * (pt ${1:0.5} ${2:0.3}) + (pt ${3:-10} ${4:0}))",
    ),
];

impl Completer<'_, '_> {
    pub(super) fn templates(&self, sort: Sort) -> Vec<Item> {
        if self.in_string() || !self.cursor.versions.meets(Versions::SERVERS) {
            return Vec::new();
        }
        let fitting = TEMPLATES
            .iter()
            .filter(|(category, ..)| sort.admits(*category));
        let items = fitting.map(|(_, name, detail, snippet)| {
            plain(*name, *detail, ItemKind::Template).with_snippet(snippet)
        });
        items.collect()
    }
}
