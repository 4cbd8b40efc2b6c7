//! Editing, formatting and fixing.

use std::sync::Arc;

use coachlang_core::analysis::{File, Script};
use coachlang_core::language::{Form, Target};
use coachlang_core::lints::fixing::{Errors, Fixed, fix};
use coachlang_core::lints::{self, Cache, Options};
use coachlang_core::model::{Document, Layout};
use coachlang_core::print::format::{Style, format};
use coachlang_core::syntax::{MessageSpan, Span, apply_edits};
use fastrand::Rng;

use crate::conformance::{rows, wrapped};
use crate::support::generate::{Generator, SHAPES};

/// Spreads a script over lines, with comments between its tokens.
fn untidy(rng: &mut Rng, text: &str, line_end: &str) -> String {
    let mut out = String::new();
    for line in text.lines() {
        for (index, part) in line.split('"').enumerate() {
            out += if index > 0 { "\"" } else { "" };
            for c in part.chars() {
                match (c, rng.u8(..40)) {
                    (' ', 0) if index % 2 == 0 && !line.starts_with('#') => {
                        out.extend([" # señal 😀 (\"", line_end, "  "])
                    }
                    (' ', 1 | 2) if index % 2 == 0 && !line.starts_with('#') => out += line_end,
                    (' ', 3) if index % 2 == 0 => out += "\t  ",
                    _ => out.push(c),
                }
            }
        }
        out += line_end;
    }
    out
}

fn trees(text: &str) -> Vec<(String, String)> {
    let mut parser = tree_sitter::Parser::new();
    parser
        .set_language(&tree_sitter_clang::LANGUAGE.into())
        .unwrap();
    let tree = parser.parse(text, None).unwrap();
    assert!(!tree.root_node().has_error(), "{text}");
    let nodes = tree
        .root_node()
        .children(&mut tree.walk())
        .filter(|node| !node.is_extra())
        .collect::<Vec<_>>();
    nodes
        .iter()
        .map(|node| (text[node.byte_range()].to_owned(), node.to_sexp()))
        .collect()
}

#[test]
fn cutting_a_message_anywhere_leaves_the_others_intact() {
    let mut rng = Rng::with_seed(1);
    let examples = Form::ALL
        .iter()
        .map(|form| wrapped(form.info().category, form.info().example));
    let accepted = rows()
        .filter(|row| row[1] == "ok")
        .map(|row| row[4].to_owned());
    let messages: Vec<_> = examples.chain(accepted.take(60)).collect();
    for message in &messages {
        let line_end = ["\n", "\r\n"][rng.usize(..2)];
        let [before, after] = [(); 2].map(|()| rng.choice(&messages).unwrap());
        let whole = untidy(&mut rng, message, line_end);
        for (cut, _) in whole.char_indices() {
            let text = format!(
                "{before}{line_end}{}{line_end}# à (\"{line_end}{after}{line_end}",
                &whole[..cut]
            );
            let found = trees(&text);
            assert_eq!(
                [&found[0], &found[found.len() - 1]],
                [&trees(before)[0], &trees(after)[0]],
                "{text}"
            );
            let document = Document::new(&text);
            let [first, .., last, _] = document.messages() else {
                panic!("{text}")
            };
            assert!(
                first.mistakes.is_empty() && last.mistakes.is_empty(),
                "{text}"
            );
        }
    }
}

#[test]
fn any_series_of_edits_equals_opening_the_result() {
    let pieces = [
        "",
        "",
        "",
        "(",
        ")",
        "\"",
        "{",
        "}",
        " ",
        "\r\n",
        "\n",
        "\r",
        "#",
        "# é😀\n",
        "(say",
        "(say\n",
        "(define ",
        "x",
        "1",
        "(pmode bko)",
        "(rule (on R1))",
        "“",
        ";",
        "/*",
        "\n/*",
        "*/",
        "*/\n",
        "\0",
        "\u{A0}",
    ];
    for seed in 0..60 {
        let mut generator = Generator::new(seed);
        let text = generator.script(
            SHAPES[[0, 2, 3][seed as usize % 3]],
            if seed % 10 == 0 { 6000 } else { 1200 },
        );
        let rng = &mut generator.rng;
        let mut text = untidy(rng, &text, ["\n", "\r\n"][seed as usize % 2]);
        let (mut document, mut cache) = (Document::open(&text), Cache::default());
        let options = Options {
            every_occurrence: true,
            ..Options::default()
        };
        let mut undo = Vec::new();
        for _ in 0..40 {
            for _ in 0..rng.usize(1..3) {
                let (span, new): (Span, String) = match rng.bool().then(|| undo.pop()).flatten() {
                    Some(inverse) => inverse,
                    None => {
                        let start = text.floor_char_boundary(rng.usize(..=text.len()));
                        let end =
                            text.floor_char_boundary(start + [0, 0, 1, 2, 9, 200][rng.usize(..6)]);
                        let new = rng.choice(pieces).unwrap();
                        undo.push((
                            Span::new(start, start + new.len()),
                            text[start..end].to_owned(),
                        ));
                        (Span::new(start, end), new.to_owned())
                    }
                };
                text.replace_range(span.range(), &new);
                document.edit(span, &new);
            }
            document.refresh();
            let fresh = Script::of_text(&text, Target::Any);
            let theirs = fresh.main().document.messages();
            let same = document.messages().len() == theirs.len()
                && document
                    .messages()
                    .iter()
                    .zip(theirs)
                    .all(|(a, b)| a.reads_like(b));
            assert!(same, "seed {seed}: {text:?}");
            let edited = Script::new(
                Vec::new(),
                File::new(None, Arc::new(document.clone()), Target::Any),
                Vec::new(),
            );
            assert_eq!(
                lints::check_cached(&edited, &options, &mut cache),
                lints::check(&fresh, &options),
                "seed {seed}: {text:?}"
            );
        }
    }
}

/// Every token and comment, in order.
fn tokens(text: &str) -> Vec<String> {
    let document = Document::new(text);
    let each = document.messages().iter().flat_map(|message| {
        let nodes = message
            .root()
            .into_iter()
            .flat_map(|root| root.whole_message());
        let ends = |span: MessageSpan| {
            [
                Span::new(span.start, span.start + 1),
                Span::new(span.end - 1, span.end),
            ]
            .to_vec()
        };
        let mut spans: Vec<_> = nodes
            .flat_map(|node| {
                if node.is_bracketed() {
                    ends(node.span())
                } else {
                    vec![node.span()]
                }
            })
            .collect();
        spans.extend(message.trivia.iter().map(|trivia| trivia.span));
        spans.sort();
        spans
            .into_iter()
            .map(|span| message.text[span.range()].trim_end().to_owned())
    });
    each.collect()
}

#[test]
fn formatting_keeps_the_tokens_and_is_idempotent() {
    let table: Vec<_> = rows().map(|row| row[4]).collect();
    for (seed, messages) in (0..).zip(table.chunks(20)) {
        let mut generator = Generator::new(seed);
        let text = messages.join("\n") + "\n" + &generator.script(SHAPES[3], 600);
        let text = untidy(&mut generator.rng, &text, ["\n", "\r\n"][seed as usize % 2]);
        let style = Style {
            layout: [Layout::Keep, Layout::Expand, Layout::Line][seed as usize % 3],
            line_width: generator.rng.usize(20..120),
        };
        let run = |text: &str| apply_edits(text, &format(&Document::new(text), style, None));
        let once = run(&text);
        assert_ne!(once, text);
        assert_eq!(tokens(&once), tokens(&text), "seed {seed}");
        assert_eq!(run(&once), once, "seed {seed}");
    }
}

#[test]
fn fixes_converge_and_add_no_error() {
    let (options, mut fixes) = (Options::default(), 0);
    let generated = (0..30).map(|seed| Generator::awkward(seed).script(SHAPES[3], 1500));
    for (index, text) in rows()
        .map(|row| row[4].to_owned())
        .chain(generated)
        .enumerate()
    {
        let script = Script::of_text(&text, Target::ALL[index % 4]);
        let outcome = fix(&script, &options, true);
        assert!(outcome.is_complete, "{text}");
        let Some(Fixed {
            script: fixed,
            count,
        }) = outcome.fixed
        else {
            continue;
        };
        fixes += count;
        assert!(
            !Errors::of(&lints::check(&fixed, &options))
                .exceed(&Errors::of(&lints::check(&script, &options))),
            "{text}"
        );
        assert!(fix(&fixed, &options, true).fixed.is_none(), "{text}");
    }
    assert!(fixes > 1000, "only {fixes} fixes were tried");
}
