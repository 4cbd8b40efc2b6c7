//! What the fuzz targets share.

use std::sync::LazyLock;

use coachlang_core::language::{Form, Word};

static PIECES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let odd = [
        "\"a\"",
        "\"Box\"",
        "“",
        "”",
        "\u{A0}",
        "é",
        "1e999",
        "# coachlang: ",
        "allow(cycle)",
        "(define (definerule R direc ",
        "(rule (on all))\n",
    ];
    let examples = Form::ALL.iter().map(|form| form.info().example.to_owned());
    let words = Word::all().map(|word| {
        format!(
            "{}{} ",
            if word.forms().is_empty() { "" } else { "(" },
            word.text()
        )
    });
    odd.map(String::from)
        .into_iter()
        .chain(examples)
        .chain(words)
        .collect()
});

/// Text in which the high bytes stand for whole pieces of CLang, so that mutations reach deep.
/// A piece takes two bytes.
pub fn script(bytes: &[u8]) -> String {
    let (mut text, mut bytes) = (String::new(), bytes.iter());
    while let Some(&byte) = bytes.next() {
        match byte {
            ..0x80 => text.push(byte.into()),
            _ => text += &PIECES[usize::from(*bytes.next().unwrap_or(&0)) % PIECES.len()],
        }
    }
    text
}
