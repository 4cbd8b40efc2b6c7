//! When a lint runs, and on what.

use super::{Context, ScriptContext};
use crate::language::{Form, Sort};
use crate::model::Node;

pub type NodeCheck = for<'a> fn(&mut Context<'a>, Node<'a>);

#[derive(Clone, Copy)]
pub enum Check {
    /// On each sound list of these forms.
    Forms(&'static [Form], NodeCheck),
    /// On whatever stands as one of these sorts.
    Sorts(&'static [Sort], NodeCheck),
    /// On the first node of each message.
    Message(NodeCheck),
    Script(fn(&mut ScriptContext)),
    /// Another check reports it.
    Elsewhere,
}
