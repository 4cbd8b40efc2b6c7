//! The edits of a drag, and how to take them back after the text around them has changed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Location;
use crate::analysis::{File, Locator, Script, Situation, UNBOUND, Vec2};
use crate::host::Loaded;
use crate::language::{Form, Sort};
use crate::model::{Document, Node};
use crate::picture::{Grip, filled_in};
use crate::syntax::Edit;

/// New texts for some numbers of one file.
pub struct Moved<'a> {
    script: &'a Script,
    pub file: &'a File,
    numbers: Vec<(Node<'a>, String)>,
}

/// It holds no offset, so it stays good while other text is typed, moved or formatted.
#[derive(Deserialize, Serialize)]
pub struct Undo(Vec<Number>);

#[derive(Deserialize, Serialize)]
struct Number {
    /// The two numbers of its `pt` after the drag.
    point: [String; 2],
    is_y: bool,
    before: String,
    /// The keyword and the name of the definition that it is in.
    definition: Option<String>,
    /// Which it is of how many equal points.
    in_definition: (usize, usize),
    in_file: (usize, usize),
}

/// How far a handle is from a place.
pub fn way_to(script: &Script, grip: Grip, to: Vec2, situation: &Situation) -> Option<Vec2> {
    let situation = filled_in(situation);
    let locator = Locator::new(script.definitions(), &situation, UNBOUND);
    Some(to - grip.place(script, &locator)?)
}

/// `None` if the grip is not one of this script.
pub fn drag(script: &Script, grip: Grip, by: Vec2) -> Option<Moved<'_>> {
    Some(Moved {
        script,
        numbers: grip.moved(script, by)?,
        file: script.file_with(grip.x.message),
    })
}

/// The script as it would be after a drag.
pub fn preview(loaded: &Loaded, moved: &Moved) -> Loaded {
    let mut files = loaded.script.files().to_vec();
    for file in &mut files {
        if Arc::ptr_eq(&file.document, &moved.file.document) {
            file.document = Arc::new(moved.document());
        }
    }
    let main = files.pop().expect("a script has a main file");
    let script = Script::new(files, main, Vec::new());
    Loaded::new(script, loaded.settings.clone(), None)
}

impl Moved<'_> {
    /// With a location in their file.
    pub fn edits(&self) -> Option<(Location, Vec<Edit>)> {
        let edit = |(number, text): &(Node, String)| {
            // As in `(pt 1-2)`.
            let before = &number.message.text[..number.span().start];
            let is_glued = before.ends_with(|c: char| c.is_ascii_alphanumeric());
            let space = if is_glued && !text.starts_with('-') {
                " "
            } else {
                ""
            };
            Edit::replace(self.script.span(*number), format!("{space}{text}"))
        };
        let location = Location::of(self.script, self.numbers.first()?.0);
        Some((location, self.numbers.iter().map(edit).collect()))
    }

    fn document(&self) -> Document {
        let (_, edits) = self.edits().unzip();
        self.file.document.edited(&edits.unwrap_or_default())
    }

    pub fn undo(&self) -> Option<Undo> {
        let after = self.document();
        let number = |(old, _): &(Node, String)| {
            let index = self.file.index_of(self.script.id(*old).message);
            let new = after.messages().get(index)?.node(old.id);
            let point = new.parent()?;
            let texts = [point.arg(0)?, point.arg(1)?].map(|number| number.text().to_owned());
            let (equal, definition) = (equal_points(&after, &texts), definition_of(point));
            let rank =
                |points: &[Node]| Some((points.iter().position(|it| *it == point)?, points.len()));
            Some(Number {
                is_y: point.arg(1) == Some(new),
                point: texts,
                before: old.text().to_owned(),
                in_definition: rank(&within(&equal, &definition))?,
                in_file: rank(&equal)?,
                definition,
            })
        };
        self.numbers
            .iter()
            .map(number)
            .collect::<Option<_>>()
            .map(Undo)
    }
}

impl Undo {
    /// `None` if a point has been changed or deleted since, or can no longer be told from another.
    pub fn find<'a>(&self, script: &'a Script, file: &'a File) -> Option<Moved<'a>> {
        let find = |number: &Number| {
            let equal = equal_points(&file.document, &number.point);
            let mut definitions = nodes(&file.document).filter_map(name_of);
            // Without its definition, that was renamed.
            let (points, (index, count)) =
                match definitions.any(|name| Some(name) == number.definition) {
                    true => (within(&equal, &number.definition), number.in_definition),
                    false => (equal, number.in_file),
                };
            let point = points.get(index).filter(|_| points.len() == count)?;
            number.before.parse::<f64>().ok()?;
            Some((point.arg(number.is_y.into())?, number.before.clone()))
        };
        Some(Moved {
            script,
            file,
            numbers: self.0.iter().map(find).collect::<Option<_>>()?,
        })
    }
}

fn nodes(document: &Document) -> impl Iterator<Item = Node<'_>> {
    let messages = document.messages().iter();
    messages.flat_map(|message| message.first_node().whole_message())
}

fn equal_points<'a>(document: &'a Document, numbers: &[String; 2]) -> Vec<Node<'a>> {
    let wanted = numbers.each_ref().map(|text| text.parse::<f64>().ok());
    let is_equal = |node: &Node| {
        matches!(node.form(), Some(Form::Fixed | Form::Offset))
            && [0, 1].map(|axis| node.arg(axis)?.text().parse().ok()) == wanted
    };
    nodes(document).filter(is_equal).collect()
}

fn name_of(node: Node) -> Option<String> {
    let form = node
        .form()
        .filter(|form| form.info().category == Sort::Definition)?;
    Some(format!("{} {}", form.info().head, node.arg(0)?.text()))
}

fn definition_of(point: Node) -> Option<String> {
    point.ancestors().find_map(name_of)
}

fn within<'a>(points: &[Node<'a>], definition: &Option<String>) -> Vec<Node<'a>> {
    let is_inside = |point: &Node| definition_of(*point) == *definition;
    points.iter().copied().filter(is_inside).collect()
}
