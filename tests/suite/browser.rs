//! The board's HTTP server. The page itself is tried in `tests/editors`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::client::{Client, uri};
use crate::support::{BINARY, Folder, repository};

const TEAM: &str = "# coachlang: uses box.clang
(define (definerule Wait direc ((bpos \"Box\") (do our {9} (hold)))))
(rule (on Wait))\n";
const BOX: &str = "\u{FEFF}# é\r\n(define (definer \"Box\" (rec (pt -9 -9) (pt 9 9))))\r\n";

struct Page {
    host: String,
    path: String,
}

impl Page {
    fn at(address: &str) -> Self {
        let rest = address.trim().strip_prefix("http://").unwrap();
        let (host, path) = rest.split_at(rest.find('/').unwrap());
        assert!(host.starts_with("127.0.0.1:") && path.len() > 32);
        let (host, path) = (host.into(), path.into());
        Self { host, path }
    }

    /// The status and the body.
    fn http(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n",
            body.len()
        );
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let body = answer.split_once("\r\n\r\n").unwrap().1;
        (answer[9..12].parse().unwrap(), body.into())
    }

    fn post(&self, name: &str, body: &[u8]) -> Result<Value, String> {
        let request = format!("POST {}{name}", self.path);
        match self.http(&request, &format!("Host: {}", self.host), body) {
            (200, body) => Ok(serde_json::from_str(&body).unwrap()),
            (_, reason) => Err(reason),
        }
    }

    fn call(&self, call: Value) -> Result<Value, String> {
        self.post("call", call.to_string().as_bytes())
    }

    fn ask(&self, name: &str, params: Value) -> Result<Value, String> {
        self.call(json!({"ask": {"method": format!("coachlang/{name}"), "params": params}}))
    }

    fn state(&self) -> Value {
        let board = self.ask("board", json!({"situation": {"ball": [0, 0]}}));
        board.unwrap()["rules"][0]["state"].take()
    }

    /// The edit that moves a corner of the box.
    fn drag(&self, file: &str) -> Value {
        let cursor = json!({"cursorFile": file, "position": {"line": 1, "character": 19}});
        let board = self.ask("board", cursor).unwrap();
        let (_, handle) = board["svg"]
            .as_str()
            .unwrap()
            .split_once("data-handle=\"")
            .unwrap();
        let handle = handle.split('"').next();
        let drag = json!({"revision": board["revision"], "handle": handle, "by": [-1, -2]});
        self.ask("drag", drag).unwrap()["edit"].take()
    }
}

struct Served(Child);

impl Drop for Served {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn serve(more: &[&str]) -> (Folder, Page, Served) {
    let folder = Folder::with(&[
        ("team.clang", TEAM),
        ("box.clang", BOX),
        ("other.clang", ""),
    ]);
    let mut command = Command::new(BINARY);
    command
        .args(["board", "--no-open"])
        .arg(folder.path("team.clang"))
        .args(more);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let (mut served, mut address) = (Served(child.unwrap()), String::new());
    let output = served.0.stdout.take().unwrap();
    BufReader::new(output).read_line(&mut address).unwrap();
    (folder, Page::at(&address), served)
}

#[test]
fn only_the_page_itself_is_let_in() {
    let (_folder, page, _served) = serve(&[]);
    let (host, path) = (&page.host, &*page.path);
    let port = host.split(':').nth(1).unwrap();
    for (path, headers, status) in [
        (path, format!("Host: {host}"), 200),
        (
            path,
            format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"),
            200,
        ),
        ("/", format!("Host: {host}"), 403),
        (
            "/0123456789abcdef0123456789abcdef/",
            format!("Host: {host}"),
            403,
        ),
        (path, format!("Host: example.com:{port}"), 403),
        (
            path,
            format!("Host: {host}\r\nOrigin: http://example.com"),
            403,
        ),
        (
            path,
            format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
            403,
        ),
        (path, format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        for (method, name, body) in [
            ("GET", "", ""),
            ("GET", "board.js", ""),
            ("POST", "news", "null"),
        ] {
            let answer = page.http(&format!("{method} {path}{name}"), &headers, body.as_bytes());
            assert_eq!(answer.0, status, "{path}{name} {headers}");
        }
    }
}

#[test]
fn a_drag_is_written_at_once_but_never_over_a_save() {
    let (folder, page, _served) = serve(&[]);
    let file = uri(&folder.path("box.clang"));
    let edit = page.drag(&file);
    page.call(json!({"apply": edit})).unwrap();
    assert_eq!(folder.read("box.clang"), BOX.replace("-9 -9", "-10 -11"));
    assert!(page.call(json!({"apply": edit})).is_err());

    let edit = page.drag(&file);
    folder.write("box.clang", format!("# mine\n{BOX}"));
    let refusal = page.call(json!({"apply": edit})).unwrap_err();
    assert!(refusal.ends_with("it was saved meanwhile"), "{refusal}");
    assert_eq!(folder.read("box.clang"), format!("# mine\n{BOX}"));
}

#[test]
fn it_follows_the_disk_and_saves_tests_that_pass() {
    let (folder, page, _served) = serve(&[]);
    for name in ["first", "second"] {
        let test = page.ask(
            "newTest",
            json!({"name": name, "situation": {"ball": [0, 0]}}),
        );
        page.call(json!({"apply": test.unwrap()["edit"]})).unwrap();
    }
    assert!(folder.run("test").out.contains("2 passed"));

    let mut seen = page.post("news", b"null").unwrap();
    assert_eq!(page.state(), "holds");
    for (name, text, state) in [
        ("box.clang", BOX.replace("-9 -9", "5 5"), "fails"),
        ("team.clang", TEAM.replace("(on", "(off"), "off"),
    ] {
        folder.write(name, text);
        seen = page.post("news", seen.to_string().as_bytes()).unwrap();
        assert_eq!(page.state(), state);
    }
}

#[test]
fn it_touches_only_the_script_and_the_chosen_match() {
    let recording = repository().join("examples/4-3-3/match.rcg.gz");
    let (folder, page, _served) = serve(&["--match", recording.to_str().unwrap()]);
    let other = uri(&folder.path("other.clang"));
    let start = json!({"line": 0, "character": 0});
    let range = json!({"start": start, "end": start});
    for call in [
        json!({"apply": {"changes": {&other: [{"range": range, "newText": "x"}]}}}),
        json!({"save": [other]}),
        json!({"reveal": {"file": other, "selection": range}}),
    ] {
        assert!(page.call(call).unwrap_err().contains("not one of"));
    }

    let teams = |uri: &Value| {
        let answer = page.ask("match", json!({"match": {"uri": uri, "side": "left"}}));
        answer.map(|answer| answer["teams"]["left"].clone())
    };
    let chosen = &page.post("news", b"null").unwrap()["recording"];
    assert_eq!(teams(chosen).unwrap(), "Red");
    let bytes = std::fs::read(&recording).unwrap();
    folder.write("private.rcg", &bytes);
    let private = json!(uri(&folder.path("private.rcg")));
    assert!(teams(&private).is_err());
    assert!(
        page.ask("match", json!({"match": [private, "left", 0]}))
            .is_err()
    );
    assert!(
        page.ask("match", json!([{"uri": private, "side": "left"}]))
            .is_err()
    );

    let uploaded = page.post("match/my%20match.rcg.gz", &bytes).unwrap();
    assert_eq!(teams(&uploaded).unwrap(), "Red");
    let refusal = page.post("match/notes.txt", b"notes").unwrap_err();
    assert!(refusal.contains("notes.txt: it is not a recording"));
}

#[test]
fn a_missing_file_is_one_line() {
    let folder = Folder::with(&[("a.clang", "")]);
    for command in [
        "board --no-open b.clang",
        "board --no-open a.clang --match a.clang",
    ] {
        let run = folder.run(command);
        assert_eq!((run.status, &*run.out, run.err.lines().count()), (2, "", 1));
    }
}

#[test]
fn a_code_action_opens_it_on_the_buffer_and_a_drag_is_an_edit() {
    let folder = Folder::with(&[("team.clang", ""), ("box.clang", BOX)]);
    let [team, used] = ["team.clang", "box.clang"].map(|name| uri(&folder.path(name)));
    let abilities = json!({"window": {"showDocument": {"support": true}}});
    let mut client = Client::start(&[&folder.path("")], abilities);
    client.open(&team, TEAM);
    let start = json!({"line": 1, "character": 0});
    let params = json!({"range": {"start": start, "end": start}, "context": {"diagnostics": []}});
    let actions = client.about("codeAction", &team, params);
    let opens = |action: &&Value| action["command"] == "coachlang.openInBrowser";
    let command = actions.as_array().unwrap().iter().find(opens).unwrap();
    let address = client.request("workspace/executeCommand", command.clone())["url"].take();
    let shown = client.wait(|message| message["method"] == "window/showDocument");
    assert_eq!(shown["params"], json!({"uri": address, "external": true}));

    let page = Page::at(address.as_str().unwrap());
    let seen = page.post("news", b"null").unwrap();
    assert_eq!(
        (page.state(), &seen["cursor"]["position"]),
        (json!("holds"), &start)
    );
    client.change(&team, json!({"text": TEAM.replace("(on", "(off")}));
    page.post("news", seen.to_string().as_bytes()).unwrap();
    assert_eq!(page.state(), "off");

    let edit = page.drag(&used);
    std::thread::scope(|scope| {
        scope.spawn(|| page.call(json!({"apply": edit})));
        let asked = client.wait(|message| message["method"] == "workspace/applyEdit");
        assert_eq!(asked["params"]["edit"], edit);
    });
    assert_eq!(folder.read("box.clang"), BOX);
    client.close(&team);
    client.request("workspace/symbol", json!({"query": ""}));
    assert_eq!(page.ask("board", json!({})), Ok(Value::Null));
}
