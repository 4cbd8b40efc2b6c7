//! Markdown in which users' text stays text, and the manual entries of keywords.

use crate::language::{Form, Versions, Word};

/// Prose made of blocks, as Markdown or as plain text.
pub struct Page {
    is_markdown: bool,
    blocks: Vec<String>,
}

impl Page {
    pub fn new(is_markdown: bool) -> Self {
        Self {
            is_markdown,
            blocks: Vec::new(),
        }
    }

    /// Our own words, which may have Markdown in them.
    pub fn prose(&mut self, text: impl Into<String>) -> &mut Self {
        self.blocks.push(text.into());
        self
    }

    /// A user's words.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let lines = text.lines().map(str::trim);
        let lines: Vec<_> = lines
            .map(|line| {
                if self.is_markdown {
                    escape(line)
                } else {
                    line.to_owned()
                }
            })
            .collect();
        self.prose(lines.join("\n"))
    }

    pub fn code(&mut self, language: &str, code: &str) -> &mut Self {
        if !self.is_markdown {
            return self.prose(
                code.lines()
                    .map(|line| format!("    {line}"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
        }
        let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        self.prose(format!("{fence}{language}\n{code}\n{fence}"))
    }

    pub fn form(&mut self, form: Form) -> &mut Self {
        let info = form.info();
        self.code("clang", &info.signature())
            .prose(info.doc)
            .prose(format!("Versions: {}.", info.availability()))
            .prose("Example:")
            .code("clang", info.example)
    }

    /// Every meaning of a keyword.
    pub fn word(&mut self, word: Word) -> &mut Self {
        if let Some((doc, example)) = word.doc() {
            let versions = match word.versions() {
                Versions::V2001 => "2001 only",
                Versions::SERVERS => "servers 11 and 19",
                _ => "2001, servers 11 and 19",
            };
            self.code("clang", word.text())
                .prose(format!("{doc} It is {}.", word.role().phrase()));
            self.prose(format!("Versions: {versions}."))
                .prose("Example:")
                .code("clang", example);
        }
        for form in word.forms() {
            self.form(*form);
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn finish(&self) -> String {
        self.blocks.join("\n\n")
    }
}

/// Escapes whatever could start markup or a link, and no more, since some editors show the escapes.
fn escape(line: &str) -> String {
    let mut out = String::new();
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let is_markup = match c {
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '-' | '+' | '=' | '#' => at == 0,
            '.' | ')' => {
                before.bytes().all(|c| c.is_ascii_digit())
                    || before.to_ascii_lowercase().ends_with("www")
            }
            ':' => after.starts_with("//"),
            _ => "\\`*[]<>|~&$@".contains(c),
        };
        out.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_cannot_become_markup() {
        assert_eq!(
            Page::new(true).text("![x](http://a) <b>").finish(),
            r"!\[x\](http\://a) \<b\>"
        );
        assert_eq!(
            Page::new(true).text("1. _a_ play_on.\n- www.b").finish(),
            "1\\. \\_a\\_ play_on.\n\\- www\\.b"
        );
        assert_eq!(
            Page::new(true).code("", "a\n```\nb").finish(),
            "````\na\n```\nb\n````"
        );
    }
}
