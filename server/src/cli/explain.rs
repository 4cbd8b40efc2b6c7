//! `coachlang explain`.

use anyhow::{Result, bail};

use super::{Status, print};
use coachlang_core::language::{Form, REPLIES, Reply, Word, closest, synonym};
use coachlang_core::lints::{self, Group};
use coachlang_core::print::markdown::Page;

pub fn run(word: &str) -> Result<Status> {
    let mut page = Page::new(false);
    if let Some(keyword) = Word::find(word) {
        page.word(keyword);
    }
    let operator_form = match word {
        "<" | "<=" | "==" | "!=" | ">=" | ">" => Some(Form::Compare),
        "+" | "-" | "*" | "/" => Some(Form::Sum),
        _ => None,
    };
    if let Some(form) = operator_form {
        page.form(form);
    }
    // `quad` is both.
    if let Some(lint) = lints::find(word) {
        lint.explain(page.prose(format!("The diagnostic `{word}`")));
    } else if let Some(group) = Group::ALL.into_iter().find(|group| group.name() == word) {
        let codes: Vec<_> = lints::all()
            .filter(|lint| lint.group == group)
            .map(|lint| lint.code)
            .collect();
        page.prose(group.meaning()).code("", &codes.join("\n"));
    }
    if let Some(reply) = Reply::find(word) {
        page.prose(format!(
            "The server's reply `({} {})`",
            reply.kind, reply.name
        ))
        .prose(reply.meaning)
        .prose(reply.advice);
    }
    if page.is_empty() {
        let known = Word::all()
            .map(Word::text)
            .chain(lints::all().map(|lint| lint.code))
            .chain(REPLIES.iter().map(|reply| reply.name));
        let guess = synonym(word)
            .next()
            .map(Word::text)
            .or_else(|| closest(word, known.map(|known| (known, known))));
        let hint = guess
            .map(|guess| format!("; did you mean `{guess}`?"))
            .unwrap_or_default();
        bail!("`{word}` is not a keyword, a diagnostic code or a reply of the server{hint}");
    }
    print(&(page.finish() + "\n")).map(|()| Status::Clean)
}
