//! The language server while someone types, beside taplo's on TOML of the same size.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::client::{Client, position_at, uri};
use crate::support::generate::{Generator, SHAPES, Shape};
use crate::support::{BINARY, Folder};
use crate::{Args, build_release, percentile, row, table};

const SIZES: [(&str, usize); 3] = [("10 KB", 10_000), ("100 KB", 100_000), ("1 MB", 1_000_000)];

pub fn capabilities() -> Value {
    json!({
        "experimental": {"hoverImages": true},
        "workspace": {"configuration": true},
        "textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "publishDiagnostics": {"relatedInformation": true},
            "completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
        },
    })
}

/// Milliseconds from now until the last message that `work` read had arrived.
pub fn timed<T>(client: &mut Client, work: impl FnOnce(&mut Client) -> T) -> f64 {
    let start = Instant::now();
    work(client);
    (client.arrived - start).as_secs_f64() * 1e3
}

struct Session {
    start: f64,
    keystroke: f64,
    memory: f64,
}

fn toml(bytes: usize) -> String {
    let mut text = String::new();
    for n in 0.. {
        text += &format!(
            "[rule.r{n}]\nwhen = \"ball in our half\"\nplayers = [2, 3, 4]\nplace = {{ x = -28.5, y = {n}.25 }}\n\n"
        );
        if text.len() >= bytes {
            break;
        }
    }
    text
}

/// Types a word at each of several places, letter by letter, and takes it out again.
fn session(command: &mut Command, name: &str, text: &str, before: &str, places: usize) -> Session {
    let folder = Folder::with(&[]);
    let file = uri(&folder.path(name));
    let is_published = |message: &Value| message["method"] == "textDocument/publishDiagnostics";
    // taplo publishes several times for one change; the first counts, and the rest are awaited.
    let settle = |client: &mut Client| {
        client.about(
            "hover",
            &file,
            json!({"position": {"line": 0, "character": 0}}),
        );
        std::thread::sleep(std::time::Duration::from_millis(2));
        client.about(
            "hover",
            &file,
            json!({"position": {"line": 0, "character": 0}}),
        );
        client.backlog.clear();
    };
    let begun = Instant::now();
    let mut client = Client::spawn(command.stderr(Stdio::null()));
    let sync =
        client.initialize(&[&folder.path("")], capabilities())["capabilities"]["textDocumentSync"]
            .take();
    client.open(&file, text);
    client.wait(is_published);
    let start = (client.arrived - begun).as_secs_f64() * 1e3;

    let mut samples = Vec::new();
    for place in 0..places {
        let from = text.len() * place / places;
        let at = from + text[from..].find(before).unwrap_or(0);
        for (typed, letter) in ["(", "t", "r", "u", "e", ")", ""].into_iter().enumerate() {
            settle(&mut client);
            let edited = format!(
                "{}{}{}",
                &text[..at],
                &"(true)"[..(typed + 1) % 7],
                &text[at..]
            );
            let end = position_at(&format!("{}(true)", &text[..at]), at + typed);
            let change = match sync == 1 || sync["change"] == 1 {
                true => json!({"text": edited}),
                false => {
                    json!({"range": {"start": if letter.is_empty() { position_at(text, at) } else { end.clone() }, "end": end}, "text": letter})
                }
            };
            samples.push(timed(&mut client, |client| {
                client.change(&file, change);
                client.wait(is_published)
            }));
        }
    }
    Session {
        start,
        keystroke: percentile(samples, 0.5),
        memory: client.memory("VmHWM").unwrap_or(f64::NAN),
    }
}

pub fn editing(args: &Args) {
    table(
        "Keystroke to published diagnostics (median), and peak memory",
        &[
            "size",
            "shape",
            "coachlang",
            "taplo",
            "ratio",
            "coachlang",
            "taplo",
            "share",
        ],
    );
    let taplo = |bytes, places| match &args.taplo {
        Some(taplo) => session(
            Command::new(taplo).args(["lsp", "stdio"]),
            "a.toml",
            &toml(bytes),
            "ball in",
            places,
        ),
        None => Session {
            start: f64::NAN,
            keystroke: f64::NAN,
            memory: f64::NAN,
        },
    };
    let ours = |shape, bytes, places| {
        session(
            Command::new(BINARY).arg("lsp"),
            "a.clang",
            &Generator::new(args.seed).script(shape, bytes),
            "(bpos",
            places,
        )
    };
    for ((size, bytes), places) in SIZES.into_iter().zip([10, 4, 1]) {
        let theirs = taplo(bytes, places);
        for shape in SHAPES {
            let ours = ours(shape, bytes, 20);
            row(&[
                size.into(),
                format!("{shape:?}"),
                format!("{:.2} ms", ours.keystroke),
                format!("{:.1} ms", theirs.keystroke),
                format!("{:.1}×", theirs.keystroke / ours.keystroke),
                format!("{:.1} MB", ours.memory),
                format!("{:.0} MB", theirs.memory),
                format!("{:.0}%", 100.0 * ours.memory / theirs.memory),
            ]);
        }
    }

    table(
        "Start to first diagnostics at 10 KB; median of 9",
        &["coachlang", "taplo", "ratio"],
    );
    let (mine, theirs): (Vec<_>, Vec<_>) = (0..9)
        .map(|_| (ours(Shape::Short, 10_000, 1).start, taplo(10_000, 1).start))
        .unzip();
    let (mine, theirs) = (percentile(mine, 0.5), percentile(theirs, 0.5));
    row(&[
        format!("{mine:.1} ms"),
        format!("{theirs:.1} ms"),
        format!("{:.1}×", theirs / mine),
    ]);

    let methods = ["hover", "definition", "completion", "signatureHelp"];
    table(
        "Requests at 1 MB; p99 of 500 places, and its share of a 16 ms frame",
        &[&["shape"], &methods[..]].concat(),
    );
    for shape in SHAPES {
        let (text, mut client) = (
            Generator::new(args.seed).script(shape, 1_000_000),
            Client::start(&[], capabilities()),
        );
        client.open("untitled:a", &text);
        client.diagnostics();
        let mut rng = fastrand::Rng::with_seed(args.seed);
        let places: Vec<_> = (0..500)
            .map(|_| json!({"position": position_at(&text, rng.usize(..text.len()))}))
            .collect();
        let cells = methods.map(|method| {
            let p99 = percentile(
                places
                    .iter()
                    .map(|place| {
                        timed(&mut client, |client| {
                            client.about(method, "untitled:a", place.clone())
                        })
                    })
                    .collect(),
                0.99,
            );
            format!("{p99:.2} ms, {:.0}%", p99 / 0.16)
        });
        row(&[&[format!("{shape:?}")], &cells[..]].concat());
    }
}

pub fn keystrokes(args: &Args) {
    let peer =
        (args.released.as_ref()).map(|checkout| build_release(checkout.as_ref(), "coachlang"));
    table(
        "Keystroke to published diagnostics; median of 11 sessions, taken in turns",
        &["size", "shape", "coachlang", "0.1.0", "ratio"],
    );
    for (size, bytes) in SIZES {
        for shape in SHAPES {
            let text = Generator::new(args.seed).script(shape, bytes);
            let typing = |binary: &Path| {
                session(
                    Command::new(binary).arg("lsp"),
                    "a.clang",
                    &text,
                    "(bpos",
                    10,
                )
                .keystroke
            };
            let (mine, theirs): (Vec<_>, Vec<_>) = (0..11)
                .map(|_| {
                    (
                        typing(BINARY.as_ref()),
                        peer.as_deref().map_or(f64::NAN, typing),
                    )
                })
                .unzip();
            let (mine, theirs) = (percentile(mine, 0.5), percentile(theirs, 0.5));
            row(&[
                size.into(),
                format!("{shape:?}"),
                format!("{mine:.2} ms"),
                format!("{theirs:.2} ms"),
                format!("{:.2}×", theirs / mine),
            ]);
        }
    }
}

pub fn board(args: &Args) {
    table(
        "The board on 500 rules; 500 steps of each",
        &["step", "median", "p99"],
    );
    let text = Generator::new(args.seed).rules(500)
        + "(define (definer \"Box\" (rec (pt 36 -20) (pt 52 20))))\n";
    let mut client = Client::start(&[], capabilities());
    client.open("untitled:a", &text);
    client.diagnostics();
    let position = position_at(&text, text.find("\"Box\"").unwrap());
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/4-3-3/match.rcg.gz");
    let game = uri(&game.canonicalize().unwrap());
    let moment = |step: i32| json!({"uri": game, "side": "left", "frame": step});
    let first = json!({"position": position, "match": moment(0)});
    let board = client.about("coachlang/board", "untitled:a", first);
    let (_, handles) = (board["svg"].as_str().unwrap())
        .split_once("handle focus\" data-handle=\"")
        .unwrap();
    let handle = handles.split('"').next();

    let situation = |step: i32| json!({"ball": [step / 5 - 50, step / 10 - 25], "mode": "play_on", "owner": "our:9", "time": 100, "score": [0, 0]});
    let drag =
        |step: i32| json!({"revision": board["revision"], "handle": handle, "by": [-step / 10, 3]});
    let steps: [(_, _, &dyn Fn(i32) -> Value); 5] = [
        (
            "list every rule",
            "board",
            &|step| json!({"situation": situation(step), "only": null}),
        ),
        (
            "drag the ball",
            "board",
            &|step| json!({"situation": situation(step)}),
        ),
        (
            "drag a corner",
            "board",
            &|step| json!({"situation": situation(0), "preview": drag(step)}),
        ),
        ("drop a corner", "drag", &drag),
        (
            "step through a match",
            "board",
            &|step| json!({"match": moment(step)}),
        ),
    ];
    // As the page does while things move, for a window that shows 40 rules.
    let rules = &board["rules"].as_array().unwrap()[..40];
    let in_sight = Value::from_iter(rules.iter().map(|rule| rule["id"].clone()));
    for (name, method, params) in steps {
        let (method, mut samples) = (format!("coachlang/{method}"), Vec::new());
        for mut params in (0..500).map(params) {
            params["position"] = position.clone();
            if params.get("only").is_none() {
                params["only"] = in_sight.clone();
            }
            samples.push(timed(&mut client, |client| {
                client.about(&method, "untitled:a", params)
            }));
        }
        row(&[
            name.into(),
            format!("{:.2} ms", percentile(samples.clone(), 0.5)),
            format!("{:.2} ms", percentile(samples, 0.99)),
        ]);
    }
}
