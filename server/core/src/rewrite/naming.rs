//! New names that every server takes and that collide with nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Script;
use crate::language::{NameKind, limits};
use crate::model::{Document, Node, name_mistake};

/// Whether a token defines or uses a name, or is a variable.
pub fn is_name(node: Node) -> bool {
    node.name_kind().is_some() || node.is_variable()
}

/// Gives the same names each time that it is asked the same things of the same script.
pub struct Namer {
    taken: FxHashSet<String>,
    /// The last number that was tried after each stem.
    counters: FxHashMap<String, u32>,
}

impl Namer {
    pub fn new(script: &Script) -> Self {
        let empty = Self {
            taken: FxHashSet::default(),
            counters: FxHashMap::default(),
        };
        empty.avoiding(script.files().iter().map(|file| &*file.document))
    }

    /// Also avoids every name and variable that these documents define or use.
    pub fn avoiding<'a>(mut self, documents: impl IntoIterator<Item = &'a Document>) -> Self {
        let messages = documents.into_iter().flat_map(Document::messages);
        let nodes = messages.flat_map(|message| message.first_node().whole_message());
        for node in nodes.filter(|node| is_name(*node)) {
            // A quoted variable is not the bare one, so it leaves its name free.
            let name = if node.is_variable() {
                node.text()
            } else {
                node.name()
            };
            if !self.taken.contains(name) {
                self.taken.insert(name.to_owned());
            }
        }
        self
    }

    /// One that avoids only the names of one kind, which is much quicker to make.
    pub fn of_kind(script: &Script, kind: NameKind) -> Self {
        let names = &script.names;
        let defined = names.of_kind(kind).map(|id| script.name_node(id));
        let undefined = names.uses.iter().filter(|usage| usage.target.is_none());
        let taken = defined.chain(undefined.map(|usage| script.use_node(usage)));
        Self {
            taken: taken.map(|name| name.name().to_owned()).collect(),
            counters: FxHashMap::default(),
        }
    }

    /// A name like `wanted` that is valid both with and without quotes.
    pub fn fresh(&mut self, wanted: &str, length: usize) -> String {
        let short = abbreviate(wanted, length);
        let mut name = short.clone();
        while name_mistake(&name).is_some() || self.taken.contains(&name) {
            let counter = self
                .counters
                .entry(short[..short.len().min(3)].to_owned())
                .or_insert(1);
            *counter += 1;
            let suffix = counter.to_string();
            name = format!(
                "{}{suffix}",
                &short[..short.len().min(length.saturating_sub(suffix.len()).max(1))]
            );
        }
        self.taken.insert(name.clone());
        name
    }
}

/// The longest name of this kind, or variable, that server 19 takes wherever it stands.
pub fn longest_name(kind: Option<NameKind>) -> usize {
    let quotes = if kind == Some(NameKind::Condition) {
        2
    } else {
        0
    };
    limits::NAME_LENGTH - quotes
}

/// Cuts the longest words first and keeps numbers, which are what tells most names apart.
pub fn abbreviate(name: &str, length: usize) -> String {
    let plain: String = name
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
        .take(length.max(200))
        .collect();
    let mut plain = if plain.starts_with(|c: char| !c.is_ascii_digit()) {
        plain
    } else {
        format!("N{plain}")
    };
    if name_mistake(&plain).is_some() || plain.len() > length {
        plain[..1].make_ascii_uppercase();
    }
    if plain.len() <= length {
        return plain;
    }
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let words = plain
        .as_bytes()
        .split(|c| *c == b'_')
        .flat_map(|part| part.chunk_by(same_word));
    let mut words: Vec<String> = words
        .map(|word| String::from_utf8_lossy(word).into_owned())
        .collect();
    for word in &mut words {
        word[..1].make_ascii_uppercase();
    }
    while words.iter().map(String::len).sum::<usize>() > length {
        let letters = words
            .iter_mut()
            .rev()
            .filter(|word| word.len() > 1 && !word.as_bytes()[0].is_ascii_digit());
        let Some(longest) = letters.max_by_key(|word| word.len()) else {
            break;
        };
        longest.pop();
    }
    let mut short = words.concat();
    if !short.starts_with(|c: char| c.is_ascii_alphabetic()) {
        short.insert(0, 'N');
    }
    short.truncate(length);
    short
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Target;

    #[test]
    fn names_stay_recognisable_valid_and_apart() {
        let mut namer = Namer::new(&Script::of_text("(rule (on Defense))", Target::Any));
        let wanted = [
            "RULE_OurHalf02",
            "RULE_OppHalf02",
            "defense",
            "pos2a",
            "5",
            "all",
            "left wing back",
            "left wing back",
            "__________",
        ];
        let names = wanted.map(|name| namer.fresh(name, 8));
        assert_eq!(
            names,
            [
                "RUOuHa02", "RUOpHa02", "Defense2", "Pos2a", "N5", "All", "LeWinBac", "LeWinBa2",
                "N"
            ]
        );
    }
}
