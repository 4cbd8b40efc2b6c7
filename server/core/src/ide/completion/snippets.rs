//! Forms, as snippets with named slots.

use super::Completer;
use super::item::{Item, Subject, item};
use crate::language::{Form, Slot, Sort, Word};

impl Completer<'_, '_> {
    pub(super) fn form_items(&self, form: Form, sort: Sort) -> Vec<Item> {
        let info = form.info();
        let make = |label: &str, first: Option<&str>| {
            let mut stops = 0;
            let snippet = info.spell(|index, slot| {
                first
                    .filter(|_| index == 0)
                    .map_or_else(|| placeholder(slot, &mut stops), str::to_owned)
            });
            let (open, close) = info.brackets();
            let start = first.unwrap_or(info.head);
            let text = format!(
                "{open}{start}{}{close}",
                if info.slots.is_empty() || start.is_empty() {
                    ""
                } else {
                    " "
                }
            );
            // Without a slot to fill, the snippet is plain text.
            let text = if stops == 0 { snippet.clone() } else { text };
            let detail = first.map_or(info.signature(), |counter| {
                info.signature().replace("counter", counter)
            });
            Item {
                text,
                snippet: Some(snippet),
                ..item(label, detail, Subject::Form(form))
            }
        };
        match (form, info.head) {
            _ if self.in_string() => Vec::new(),
            (Form::Compare, _) => Word::of_sort(Sort::Counter)
                .map(|counter| make(counter.text(), Some(counter.text())))
                .collect(),
            (_, "") => vec![make(&info.signature(), None)],
            (_, head)
                if self
                    .forms(sort)
                    .any(|other| other != form && other.info().head == head) =>
            {
                let signature = info.signature();
                vec![Item {
                    filter: Some(head.to_owned()),
                    ..make(&signature[1..signature.len() - 1], None)
                }]
            }
            (_, head) => vec![make(head, None)],
        }
    }
}

fn placeholder(slot: Slot, stops: &mut usize) -> String {
    let mut stop = |body: &str| {
        *stops += 1;
        format!("${{{stops}{body}}}")
    };
    match slot.sort {
        Sort::Ball => "ball".into(),
        Sort::Comparison => stop("|<,<=,==,!=,>=,>|"),
        Sort::Operator => stop("|+,-,*,/|"),
        Sort::Rule if slot.label == "rule" => {
            format!("({} {})", stop(":condition"), stop(":directive"))
        }
        sort if sort.is_keyword() => {
            let mut words: Vec<_> = Word::of_sort(sort)
                .filter(|word| word.is_reserved())
                .map(Word::text)
                .collect();
            words.sort_by_key(|word| *word != sort.sample());
            stop(&format!("|{}|", words.join(",")))
        }
        sort if sort.is_set() => format!("{{{}}}", stop(&format!(":{}", slot.label))),
        Sort::New(kind) => kind.spell(&stop(":Name")),
        Sort::Text => format!("\"{}\"", stop(":text")),
        _ => stop(&format!(":{}", slot.label)),
    }
}
