//! Every request and command as its input grows, and on input that is made to hurt.

use std::process::Command;

use serde_json::json;

use crate::editing::{capabilities, timed};
use crate::support::client::{Client, position_at};
use crate::support::generate::{Generator, Shape};
use crate::support::{BINARY, Folder, hostile};
use crate::{Args, capped, row, table, time};

const COMMANDS: [&str; 8] = [
    "check",
    "check --unsafe-fixes",
    "fmt --check",
    "fmt --diff --layout expand",
    "build",
    "eval --ball=10,5",
    "draw",
    "parse",
];
const REQUESTS: [&str; 15] = [
    "references",
    "documentHighlight",
    "rename",
    "codeAction",
    "inlayHint",
    "selectionRange",
    "documentLink",
    "documentSymbol",
    "foldingRange",
    "semanticTokens/range",
    "semanticTokens/full",
    "formatting",
    "workspace/symbol",
    "coachlang/pitch",
    "coachlang/board",
];

pub fn scaling(args: &Args) {
    table(
        "Milliseconds as the input grows",
        &["", "10 KB", "100 KB", "1 MB", "10 MB"],
    );
    let names = COMMANDS.iter().chain(&["open"]).chain(&REQUESTS);
    let mut rows: Vec<_> = names.map(|name| vec![format!("`{name}`")]).collect();
    for bytes in [10_000, 100_000, 1_000_000, 10_000_000] {
        let text = Generator::new(args.seed).script(Shape::Short, bytes);
        let folder = Folder::with(&[]);
        let mut times = Vec::from(COMMANDS.map(|command| {
            folder.write("a.clang", &text);
            time(
                Command::new(BINARY)
                    .args(command.split(' '))
                    .arg(folder.path("a.clang")),
            )
        }));

        let (file, mut client) = (
            crate::support::client::uri(&Folder::with(&[]).path("a.clang")),
            Client::start(&[], capabilities()),
        );
        times.push(timed(&mut client, |client| {
            client.open(&file, &text);
            client.diagnostics()
        }));
        let at = position_at(&text, text.rfind("(bpos \"").unwrap_or(0) + 8);
        let screen = json!({"start": position_at(&text, text.len() - 4_000), "end": position_at(&text, text.len())});
        for method in REQUESTS {
            let range = if method == "codeAction" {
                json!({"start": at, "end": at})
            } else {
                screen.clone()
            };
            let params = json!({
                "textDocument": {"uri": file}, "position": at, "positions": [at], "range": range, "newName": "Other", "query": "R1",
                "context": {"includeDeclaration": true, "diagnostics": []}, "options": {"tabSize": 2, "insertSpaces": true},
            });
            let method = if method.starts_with("workspace") || method.starts_with("coachlang") {
                method.into()
            } else {
                format!("textDocument/{method}")
            };
            client.request(&method, params.clone());
            times.push(timed(&mut client, |client| client.request(&method, params)));
        }
        rows.iter_mut().zip(times).for_each(|(row, time)| {
            row.push(if time < 10.0 {
                format!("{time:.1}")
            } else {
                format!("{time:.0}")
            })
        });
    }
    rows.iter().for_each(|cells| row(cells));
}

pub fn hostile(_: &Args) {
    table(
        "Milliseconds on hostile input, under a 4 GB cap",
        &["input", "`check`", "`fmt`", "`build`", "server"],
    );
    for (name, text, _) in hostile::inputs() {
        let folder = Folder::with(&[("a.clang", &text)]);
        let commands = ["check", "fmt", "build"]
            .map(|command| time(capped().arg(command).arg(folder.path("a.clang"))));
        let mut client = Client::spawn(capped().arg("lsp"));
        client.initialize(&[], capabilities());
        let server = timed(&mut client, |client| {
            client.open("untitled:a", &text);
            client.diagnostics();
            client.about(
                "hover",
                "untitled:a",
                json!({"position": position_at(&text, text.len().saturating_sub(20))}),
            )
        });
        row(&[name.to_owned()]
            .into_iter()
            .chain(
                commands
                    .into_iter()
                    .chain([server])
                    .map(|time| format!("{time:.0}")),
            )
            .collect::<Vec<_>>());
    }
}
