//! A cheap handle on an element.

use super::ElementId;
use super::element::{Element, Kind, NO_PARENT};
use super::message::Message;
use crate::language::{Form, NameKind, Slot, Sort, Word};
use crate::syntax::MessageSpan;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub message: &'a Message,
    pub id: ElementId,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.message, other.message)
    }
}

impl Message {
    pub fn node(&self, id: ElementId) -> Node<'_> {
        Node { message: self, id }
    }

    /// Stands for the message. Of a blank one, only `message` and `whole_message` can be asked.
    pub fn first_node(&self) -> Node<'_> {
        self.node(ElementId::FIRST)
    }

    pub fn root(&self) -> Option<Node<'_>> {
        (!self.is_blank()).then(|| self.first_node())
    }
}

/// A run of siblings.
#[derive(Clone, Copy)]
pub struct Nodes<'a> {
    next: Node<'a>,
    end: ElementId,
}

impl<'a> IntoIterator for Nodes<'a> {
    type Item = Node<'a>;
    type IntoIter = Siblings<'a>;

    fn into_iter(self) -> Siblings<'a> {
        Siblings(self)
    }
}

#[derive(Clone)]
pub struct Siblings<'a>(Nodes<'a>);

impl<'a> Iterator for Siblings<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.0.next;
        (node.id < self.0.end).then(|| {
            self.0.next.id = node.element().next;
            node
        })
    }
}

impl<'a> Siblings<'a> {
    /// Those not yet taken.
    pub fn rest(self) -> Nodes<'a> {
        self.0
    }
}

impl<'a> Node<'a> {
    fn element(self) -> &'a Element {
        &self.message.elements[self.id]
    }

    /// Another element of the same message.
    pub fn at(self, id: ElementId) -> Self {
        Self { id, ..self }
    }

    /// The first element of the message.
    pub fn root(self) -> Self {
        self.message.first_node()
    }

    pub fn kind(self) -> Kind {
        self.element().kind
    }

    pub fn is_bracketed(self) -> bool {
        matches!(self.kind(), Kind::List | Kind::Set)
    }

    pub fn is_closed(self) -> bool {
        self.element().closed
    }

    pub fn is_sound(self) -> bool {
        self.element().sound
    }

    pub fn word(self) -> Option<Word> {
        self.element().word
    }

    pub fn sort(self) -> Option<Sort> {
        self.element().sort
    }

    pub fn form(self) -> Option<Form> {
        self.element().form
    }

    /// The form, if all its arguments are there.
    pub fn sound_form(self) -> Option<Form> {
        self.form().filter(|_| self.is_sound())
    }

    pub fn category(self) -> Option<Sort> {
        self.form().map(|form| form.info().category)
    }

    /// The slot of the parent's form that this fills.
    pub fn slot(self) -> Option<Slot> {
        Some(self.parent()?.form()?.info().slots[usize::from(self.element().slot?)])
    }

    pub fn span(self) -> MessageSpan {
        MessageSpan::new(self.element().start as usize, self.element().end as usize)
    }

    /// A token, or a list's keyword, or failing that its opening bracket.
    pub fn head_span(self) -> MessageSpan {
        match self.first() {
            Some(head) if head.kind() == Kind::Word && self.kind() == Kind::List => head.span(),
            _ if self.is_bracketed() => MessageSpan::new(self.span().start, self.span().start + 1),
            _ => self.span(),
        }
    }

    pub fn text(self) -> &'a str {
        &self.message.text[self.span().range()]
    }

    /// The text on one line, cut short and free of control characters, to quote in a message.
    pub fn excerpt(self) -> String {
        const LENGTH: usize = 60;
        let mut chars = self
            .text()
            .split_ascii_whitespace()
            .flat_map(|word| word.chars().chain([' ']));
        let shown = chars
            .by_ref()
            .take(LENGTH)
            .map(|c| if c.is_control() { '\u{FFFD}' } else { c });
        let excerpt = shown.collect::<String>().trim_end().to_owned();
        excerpt + if chars.nth(1).is_some() { "…" } else { "" }
    }

    /// The text without its quotes.
    pub fn name(self) -> &'a str {
        &self.message.text[self.name_span().range()]
    }

    pub fn name_span(self) -> MessageSpan {
        let (span, text) = (self.span(), self.text());
        if self.kind() != Kind::Str {
            return span;
        }
        let mut chars = text.chars();
        let open = chars.next().map_or(0, char::len_utf8);
        let plain = text.starts_with('"');
        let close = chars
            .next_back()
            .filter(|c| matches!(c, '"' | '”') || (!plain && "'‘’“”„".contains(*c)));
        MessageSpan::new(
            span.start + open,
            span.end - close.map_or(0, char::len_utf8),
        )
    }

    /// The value of an integer as the server reads it: C's `atoi`, which wraps.
    pub fn int(self) -> i32 {
        let limit = if self.text().starts_with('-') {
            i64::MIN
        } else {
            i64::MAX
        };
        self.text().parse().unwrap_or(limit) as i32
    }

    pub fn number(self) -> f64 {
        match self.kind() {
            Kind::Int => f64::from(self.int()),
            _ => fast_float2::parse(self.text()).unwrap_or(f64::NAN),
        }
    }

    /// The kind of the name that this token uses, unless it is `all`.
    #[inline]
    pub fn reference_kind(self) -> Option<NameKind> {
        if !matches!(self.kind(), Kind::Str | Kind::Word) {
            return None;
        }
        self.sort()?.name_kind().filter(|_| !self.is_all())
    }

    /// The kind of the name that this token defines or uses.
    pub fn name_kind(self) -> Option<NameKind> {
        match self.sort()? {
            Sort::New(kind) => Some(kind),
            _ => self.reference_kind(),
        }
    }

    /// Whether only blanks come before it on its line, other than at the start of a file.
    pub fn starts_line(self) -> bool {
        self.message.starts_line(self.span().start, false)
    }

    /// The slot whose label this word is, as completion leaves it until the user fills it in.
    pub fn placeholder(self) -> Option<Slot> {
        let set = self.parent().filter(|parent| parent.kind() == Kind::Set);
        set.unwrap_or(self)
            .slot()
            .filter(|slot| self.kind() == Kind::Word && slot.label == self.text())
    }

    pub fn is_all(self) -> bool {
        self.word().is_some_and(|word| word.role() == Sort::All)
    }

    pub fn is_variable(self) -> bool {
        matches!(self.sort(), Some(Sort::Player | Sort::Variable)) && self.kind() != Kind::Int
    }

    pub fn parent(self) -> Option<Self> {
        let parent = self.element().parent;
        (parent != NO_PARENT).then(|| self.at(parent))
    }

    /// This node, then each list around it.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    pub fn children(self) -> Siblings<'a> {
        Siblings(Nodes {
            next: self.at(self.id + 1),
            end: self.element().next,
        })
    }

    pub fn first(self) -> Option<Self> {
        self.children().next()
    }

    /// The keyword that starts this list, if it is one that starts forms.
    pub fn head(self) -> Option<Word> {
        let word = self.first().filter(|_| self.kind() == Kind::List)?.word()?;
        (word.role() == Sort::Head).then_some(word)
    }

    /// The children after the keyword.
    pub fn args(self) -> Siblings<'a> {
        let mut children = self.children();
        if self.head().is_some() {
            children.next();
        }
        children
    }

    pub fn arg(self, position: usize) -> Option<Self> {
        self.args().nth(position)
    }

    /// The first argument that stands as a `sort`.
    pub fn arg_of(self, sort: Sort) -> Option<Self> {
        self.args().find(|arg| arg.sort() == Some(sort))
    }

    /// This node and the siblings after it.
    pub fn onward(self) -> Siblings<'a> {
        let all = self.message.elements.next_idx();
        let end = self.parent().map_or(all, |parent| parent.element().next);
        Siblings(Nodes { next: self, end })
    }

    /// This node and everything inside it, in source order.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        (self.id.raw()..self.element().next.raw()).map(move |id| self.at(ElementId::from_raw(id)))
    }

    /// Every node of the message.
    pub fn whole_message(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        self.message.elements.indices().map(move |id| self.at(id))
    }

    pub fn size(self) -> u32 {
        self.element().next.raw() - self.id.raw()
    }

    pub fn contains(self, other: Node) -> bool {
        std::ptr::eq(self.message, other.message)
            && (self.id..self.element().next).contains(&other.id)
    }

    /// The message inside any `say` or `hear`.
    pub fn unwrapped(self) -> Self {
        match self.category() {
            Some(Sort::Command) => self.arg_of(Sort::Message).unwrap_or(self),
            _ => self,
        }
    }

    /// The last node of the message that starts at or before `offset`.
    pub fn last_started(self, offset: usize) -> Option<Self> {
        let count = self
            .message
            .elements
            .raw
            .partition_point(|e| e.start as usize <= offset);
        count.checked_sub(1).map(|id| self.at(id.into()))
    }

    /// What a definition defines.
    pub fn body(self) -> Option<Self> {
        self.args()
            .find(|arg| arg.slot().is_some_and(|slot| slot.sort.is_list()))
    }
}
