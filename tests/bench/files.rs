//! Many files that use each other.

use serde_json::{Value, json};

use crate::batch::measure;
use crate::editing::{capabilities, timed};
use crate::support::Folder;
use crate::support::client::{Client, position, uri};
use crate::support::generate::{Generator, Shape};
use crate::{Args, percentile, row, table};

const BOX: &str = "(define (definer \"TheBox\" (rec (pt 36 -20) (pt 52 20))))\n";

/// A file that uses another, and names the region.
fn user(number: usize, used: &str) -> String {
    format!(
        "# coachlang: uses {used}\n(define (definerule U{number} direc ((bpos \"TheBox\") (do our {{9}} (shoot)))))\n(rule (on U{number}))\n"
    )
}

/// `0.clang` is the library, and `used` says which file each other uses.
fn team(library: &str, users: usize, used: impl Fn(usize) -> usize) -> Folder {
    let folder = Folder::with(&[("0.clang", library)]);
    for number in 1..=users {
        let text = user(number, &format!("{}.clang", used(number)));
        folder.write(&format!("{number}.clang"), text);
    }
    folder
}

/// A server that has indexed the folder, and has its library open.
fn serving(folder: &Folder) -> (Client, String) {
    let mut abilities = capabilities();
    abilities["window"] = json!({"workDoneProgress": true});
    let mut client = Client::start(&[&folder.path("")], abilities);
    client.wait(|message| message["params"]["value"]["kind"] == "end");
    let library = uri(&folder.path("0.clang"));
    client.open(&library, &folder.read("0.clang"));
    client.diagnostics();
    (client, library)
}

fn cursor(file: &str, text: &str, needle: &str) -> Value {
    json!({
        "textDocument": {"uri": file}, "position": position(text, needle),
        "newName": "Other", "context": {"includeDeclaration": true},
    })
}

fn median(client: &mut Client, method: &str, params: &Value) -> String {
    let mut once = |_| timed(client, |client| client.request(method, params.clone()));
    format!("{:.0} ms", percentile((0..5).map(&mut once).collect(), 0.5))
}

fn megabytes(client: &Client) -> String {
    format!("{:.0} MB", client.memory("VmHWM").unwrap_or(f64::NAN))
}

pub fn files(args: &Args) {
    table(
        "Files that use each other; median of 5 for requests",
        &[
            "files",
            "references",
            "rename",
            "server's peak",
            "`check`",
            "its peak",
        ],
    );
    let large = format!(
        "{BOX}{}",
        Generator::new(args.seed).script(Shape::Short, 1_000_000)
    );
    let first: fn(usize) -> usize = |_| 0;
    for (name, library, users, used) in [
        ("1,000 use a small one", BOX, 1_000, first),
        ("5,000 use a small one", BOX, 5_000, first),
        ("2,000 use one of 1 MB", &large, 2_000, first),
        ("3,000 in a tree", BOX, 3_000, |number| number / 2),
        ("3,000 in chains of 200", BOX, 3_000, |number| {
            number.saturating_sub(15)
        }),
    ] {
        let folder = team(library, users, used);
        let (mut client, file) = serving(&folder);
        let params = cursor(&file, library, "TheBox");
        let found = client.request("textDocument/references", params.clone());
        assert_eq!(found.as_array().unwrap().len(), users + 1);
        let (time, peak) = measure(&folder, "check");
        row(&[
            name.into(),
            median(&mut client, "textDocument/references", &params),
            median(&mut client, "textDocument/rename", &params),
            megabytes(&client),
            format!("{time:.0} ms"),
            format!("{peak:.0} MB"),
        ]);
    }

    table("Other work on much", &["work", "time"]);
    for (name, time) in [
        (
            "a keystroke after one notification of 5,000 changed files",
            keystroke_after_changes(),
        ),
        (
            "a keystroke during a build of 1 MB",
            keystroke_during_build(&large),
        ),
        (
            "renaming a variable that one rule has 20,000 times",
            huge_rename(),
        ),
    ] {
        row(&[name.into(), format!("{time:.1} ms")]);
    }
}

fn keystroke(client: &mut Client, file: &str) {
    let start = json!({"line": 0, "character": 0});
    client.edit(file, &start, &start, " ");
    client.diagnostics();
}

fn keystroke_after_changes() -> f64 {
    let folder = team(BOX, 5_000, |_| 0);
    let (mut client, library) = serving(&folder);
    let mut changes = Vec::new();
    for number in 1..=5_000 {
        let name = format!("{number}.clang");
        folder.write(&name, user(number + 1, "0.clang"));
        changes.push(json!({"uri": uri(&folder.path(&name)), "type": 2}));
    }
    let params = json!({"changes": changes});
    timed(&mut client, |client| {
        client.notify("workspace/didChangeWatchedFiles", params);
        keystroke(client, &library);
    })
}

fn keystroke_during_build(text: &str) -> f64 {
    let folder = Folder::with(&[("0.clang", text)]);
    let (mut client, file) = serving(&folder);
    keystroke(&mut client, &file);
    client.send("coachlang/build", json!({"textDocument": {"uri": file}}));
    timed(&mut client, |client| keystroke(client, &file))
}

fn huge_rename() -> f64 {
    let orders = "(do our {X} (hold)) ".repeat(20_000);
    let text = format!("(define (definerule R direc ((bowner our {{X}}) {orders})))");
    let folder = Folder::with(&[("0.clang", &text)]);
    let (mut client, file) = serving(&folder);
    let params = cursor(&file, &text, "X");
    timed(&mut client, |client| {
        client.request("textDocument/rename", params)
    })
}
