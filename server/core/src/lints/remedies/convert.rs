//! From 2001's forms to the servers'. The forms decide how `arc` and `htype` are read, so a form is
//! converted only together with every number that it decides.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use crate::analysis::Script;
use crate::language::{Form, Target};
use crate::lints::Fix;
use crate::lints::diagnostic::{Effect, Safety};
use crate::model::{Message, Node, QuirkKind, Reach};
use crate::rewrite::{from_2001, quad, reading, to_edits};
use crate::syntax::Edit;

/// Beside CLang 8 a mark is more likely a slip, and then the numbers are right as they are.
fn is_misplaced_mark(message: &Message) -> bool {
    message.evidence.has_mark && message.clang8.is_some() && reading::matters_in(message)
}

/// A stray quote or letter makes a variable, and braces come easily to `mark`. Other forms are no slips.
fn is_surely_for_servers(message: &Message) -> bool {
    let first = message.nodes_with(QuirkKind::NotIn2001).next();
    let may_be_slip =
        first.is_some_and(|node| matches!(node.form(), None | Some(Form::Mark | Form::MarkLane)));
    message.evidence.is_for_servers() && !may_be_slip
}

/// A message is known by its serial.
#[derive(PartialEq, Eq, Hash)]
enum Conversion {
    File,
    Message(u64),
    /// Of one message, or else of the file.
    FormsAlone(Option<u64>),
}

fn conversion(title: &str, safety: Safety, edits: Vec<Edit>) -> Fix {
    Fix::new(title, safety, edits).with_effect(Effect::Converts)
}

pub struct Converter<'a> {
    script: &'a Script,
    is_doubtful: OnceCell<bool>,
    must_wait: OnceCell<bool>,
    /// A fix that covers many diagnostics goes to the first that asks.
    given: RefCell<FxHashSet<Conversion>>,
}

impl<'a> Converter<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self {
            script,
            is_doubtful: OnceCell::new(),
            must_wait: OnceCell::new(),
            given: RefCell::default(),
        }
    }

    /// Whether converting would remove the evidence for a reading that may well be the writer's.
    fn is_doubtful(&self) -> bool {
        *self.is_doubtful.get_or_init(|| {
            let file = self.script.main();
            let unpinned = file.dialect.under(Target::Any);
            if !file.dialect.is_contested() && !file.dialect.target.is_server() {
                return false;
            }
            let messages = file.messages();
            let marked = messages.clone().filter(|m| m.evidence.has_mark).count();
            let is_mostly_2001 = marked > messages.filter(|m| is_surely_for_servers(m)).count();
            let may_mean_2001 = |message: &&Message| {
                unpinned.means_2001(message) || (is_mostly_2001 && !is_surely_for_servers(message))
            };
            file.messages()
                .filter(may_mean_2001)
                .any(reading::matters_in)
        })
    }

    /// Whether a broken message would lose its reading to a first message for the servers, or may
    /// hide the mark that decides the reading for all.
    fn must_wait(&self) -> bool {
        let file = self.script.main();
        *self.must_wait.get_or_init(|| {
            file.dialect.target == Target::Any
                && !file.dialect.has_server_message
                && file.messages().any(reading::may_hide_mark)
        })
    }

    /// A triangle is CLang 8, which no file with 2001's messages can have, so those go first.
    pub fn triangles(&self, node: Node<'a>) -> Option<Fix> {
        let dialect = self.script.main().dialect;
        if self.must_wait() || (!dialect.target.is_server() && dialect.reach != Reach::Nowhere) {
            return None;
        }
        let edits = to_edits(self.script, [quad::to_triangles(self.script, node)?])?;
        let safety = Safety::safe_if(dialect.reach != Reach::Everywhere || !self.is_doubtful());
        Some(Fix::new("Write two triangles", safety, edits))
    }

    /// Converts every message of the file.
    pub fn file(&self) -> Option<Fix> {
        if !self.given.borrow_mut().insert(Conversion::File) {
            return None;
        }
        let file = self.script.main();
        if self.must_wait() {
            return None;
        }
        let (mut rewrites, mut has_ppos) = (Vec::new(), false);
        for root in file.roots().filter(|root| !root.message.is_broken()) {
            rewrites.extend(from_2001::message(root, file.dialect.means_2001(root.message)).ok()?);
            let mut older = root.message.nodes_with(QuirkKind::Only2001);
            has_ppos |= older.any(|node| node.form() == Some(Form::Count2001));
        }
        let title = match has_ppos {
            true => "Convert the file from 2001 CLang, where `ppos` of a set means all of them",
            false => "Convert the file from 2001 CLang",
        };
        let has_clang8 = file.messages().any(|message| message.clang8.is_some());
        let is_slip = file.dialect.is_2001() && has_clang8 && self.is_doubtful();
        let safety = match is_slip || file.messages().any(is_misplaced_mark) {
            true => Safety::Choice,
            false => Safety::safe_if(!self.is_doubtful()),
        };
        Some(conversion(title, safety, to_edits(self.script, rewrites)?))
    }

    /// Converts a form that is refused, and as much around it as keeps every reading.
    pub fn refused(&self, node: Node<'a>) -> Option<Fix> {
        let (dialect, message) = (self.script.main().dialect, node.message);
        if dialect.is_2001() {
            return self.file();
        }
        if self.must_wait() || (dialect.means_2001(message) && message.is_broken()) {
            return None;
        }
        if dialect.means_2001(message) && reading::matters_in(message) {
            return self.message(node.root());
        }
        let edits = to_edits(self.script, from_2001::form(node).ok()?)?;
        let title = match node.form() {
            Some(Form::Count2001) => "Write the counts for all of them".to_owned(),
            Some(Form::Mark2001 | Form::MarkLane2001) => format!("Write `{}`", edits.first()?.text),
            _ => "Write the servers' form".to_owned(),
        };
        let keeps_evidence = dialect.has_server_message && !message.evidence.has_mark;
        // Outside 2001, `{}` is more likely unfinished than meant for nobody.
        let is_unfinished = node.form() == Some(Form::EmptySet) && dialect.reach == Reach::Nowhere;
        let safety = match !keeps_evidence && self.is_doubtful() {
            // Under a server's target the numbers stay, and nothing would tell of 2001 any more.
            true if dialect.target.is_server() => Safety::Choice,
            _ if is_unfinished => Safety::Choice,
            is_doubtful => Safety::safe_if(!is_doubtful),
        };
        Some(conversion(&title, safety, edits))
    }

    /// Removes the marks that give a message 2001's reading, and leaves the numbers as they are.
    pub fn forms_alone(&self, root: Node<'a>) -> Option<Vec<Edit>> {
        let file = self.script.main();
        let is_whole_file = file.dialect.is_2001();
        let scope = (!is_whole_file).then_some(root.message.serial);
        if !self
            .given
            .borrow_mut()
            .insert(Conversion::FormsAlone(scope))
        {
            return None;
        }
        let roots = if is_whole_file {
            file.roots().collect()
        } else {
            vec![root]
        };
        let mut rewrites = Vec::new();
        for root in roots {
            rewrites.extend(from_2001::message(root, false).ok()?);
        }
        to_edits(self.script, rewrites)
    }

    fn message(&self, root: Node<'a>) -> Option<Fix> {
        if !self
            .given
            .borrow_mut()
            .insert(Conversion::Message(root.message.serial))
        {
            return None;
        }
        let edits = to_edits(self.script, from_2001::message(root, true).ok()?)?;
        let safety = match is_misplaced_mark(root.message) {
            true => Safety::Choice,
            false => Safety::Guess,
        };
        Some(conversion(
            "Convert the message from 2001 CLang, with its numbers",
            safety,
            edits,
        ))
    }
}
