//! The typed messages as JSON. The vocabulary's slot labels are the keys.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::wire::relayed;
use crate::analysis::Script;
use crate::language::{Form, Sort, Target, Versions};
use crate::model::{Kind, Node};

#[derive(serde::Serialize)]
pub struct MessageJson<'a> {
    line: usize,
    end_line: usize,
    accepted_by: Vec<&'static str>,
    heard_by: Option<&'static str>,
    relayed: Option<String>,
    message: NodeJson<'a>,
}

pub fn message<'a>(script: &Script, root: Node<'a>) -> MessageJson<'a> {
    let (file, message) = (script.file_of(root.message), root.message);
    let server = file.dialect.target.server();
    let heard_by = match (message.clang7, message.clang8) {
        (None, None) => "either",
        (Some(_), None) => "7",
        (None, Some(_)) => "8",
        (Some(_), Some(_)) => "both",
    };
    MessageJson {
        line: script.line(root),
        end_line: file
            .document
            .source()
            .line_of(script.base(message) + message.text.len())
            + 1,
        accepted_by: message.accepted.targets().map(Target::name).collect(),
        heard_by: message
            .accepted
            .meets(Versions::SERVERS)
            .then_some(heard_by),
        relayed: message
            .accepted
            .meets(server.versions())
            .then(|| relayed(root, server)),
        message: NodeJson(root),
    }
}

struct NodeJson<'a>(Node<'a>);

impl Serialize for NodeJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let node = self.0;
        match (node.sort(), node.sound_form()) {
            (Some(_), Some(Form::MoveSet)) => {
                out.collect_seq(node.args().flat_map(|moves| moves.text().chars()))
            }
            (Some(_), Some(Form::PlayerSet | Form::EmptySet | Form::IdList)) => {
                out.collect_seq(node.args().map(NodeJson))
            }
            (Some(_), Some(form)) => list(node, form, out),
            _ if !node.is_sound() || node.is_bracketed() => {
                out.collect_map([("broken", node.text())])
            }
            _ if node.is_variable() => out.collect_map([("variable", node.text())]),
            _ if node.reference_kind().is_some() => out.collect_map([("name", node.name())]),
            _ if node.kind() == Kind::Int => out.serialize_i32(node.int()),
            _ if node.kind() == Kind::Real => out.serialize_f64(node.number()),
            _ => out.serialize_str(node.name()),
        }
    }
}

fn list<S: Serializer>(node: Node, form: Form, out: S) -> Result<S::Ok, S::Error> {
    let info = form.info();
    let mut map = out.serialize_map(None)?;
    map.serialize_entry("node", info.category.noun())?;
    if !info.head.is_empty() {
        map.serialize_entry("keyword", info.head)?;
    }
    let single = if form == Form::Sum {
        0
    } else {
        info.slots.len() - info.repeated
    };
    for (slot, arg) in info.slots[..single].iter().zip(node.args()) {
        let key = if matches!(slot.sort, Sort::New(_)) {
            "name"
        } else {
            slot.label
        };
        map.serialize_entry(key, &NodeJson(arg))?;
    }
    if let Some(slot) = info.slots.get(single) {
        let key = match form {
            Form::Sum => "terms".to_owned(),
            Form::Switches => "switches".to_owned(),
            _ => format!("{}s", slot.label),
        };
        map.serialize_entry(
            &key,
            &node.args().skip(single).map(NodeJson).collect::<Vec<_>>(),
        )?;
    }
    map.end()
}
