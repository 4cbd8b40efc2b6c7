//! A language client that drives a real server process over stdio.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

/// Only there so that a test which would hang fails.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn uri(path: &Path) -> String {
    Uri::from_file_path(path)
        .unwrap()
        .as_str()
        .trim_end_matches('/')
        .to_owned()
}

/// The position at which `needle` first starts, in UTF-16.
pub fn position(text: &str, needle: &str) -> Value {
    position_at(
        text,
        text.find(needle).unwrap_or_else(|| panic!("no {needle}")),
    )
}

pub fn position_at(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start
        + String::from_utf16(
            &text[start..]
                .encode_utf16()
                .take(column)
                .collect::<Vec<_>>(),
        )
        .unwrap()
        .len()
}

pub fn text_of<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

pub fn apply(text: &str, edits: &Value) -> String {
    let edit = |edit: &Value| {
        let span = coachlang_core::syntax::Span::new(
            offset(text, &edit["range"]["start"]),
            offset(text, &edit["range"]["end"]),
        );
        coachlang_core::syntax::Edit::replace(span, edit["newText"].as_str().unwrap())
    };
    coachlang_core::syntax::apply_edits(
        text,
        &edits
            .as_array()
            .expect("edits")
            .iter()
            .map(edit)
            .collect::<Vec<_>>(),
    )
}

pub struct Client {
    pub process: Child,
    incoming: Receiver<(Instant, Vec<u8>)>,
    /// Messages that came while another was awaited.
    pub backlog: Vec<Value>,
    /// When the last message that was read had arrived.
    pub arrived: Instant,
    /// What the user picks when the server asks, if it is on offer.
    pub answers: Vec<&'static str>,
    next_id: i64,
    version: i64,
    log: Option<JoinHandle<String>>,
}

impl Client {
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut errors = process.stderr.take().unwrap();
        let log = std::thread::spawn(move || {
            let mut log = Vec::new();
            errors.read_to_end(&mut log).unwrap();
            String::from_utf8_lossy(&log).into_owned()
        });
        let (mut output, (sender, incoming)) =
            (BufReader::new(process.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let (mut line, mut length) = (String::new(), 0);
            while output.read_line(&mut line).is_ok_and(|read| read > 0) {
                if let Some(value) = line.strip_prefix("Content-Length:") {
                    length = value.trim().parse().unwrap();
                } else if line == "\r\n" {
                    let mut body = vec![0; length];
                    if output.read_exact(&mut body).is_err()
                        || sender.send((Instant::now(), body)).is_err()
                    {
                        break;
                    }
                }
                line.clear();
            }
        });
        Self {
            process,
            incoming,
            backlog: Vec::new(),
            arrived: Instant::now(),
            answers: Vec::new(),
            next_id: 0,
            version: 0,
            log: Some(log),
        }
    }

    pub fn start(folders: &[&Path], capabilities: Value) -> Self {
        let mut client = Self::spawn(Command::new(super::BINARY).args(["lsp", "--stdio"]));
        client.initialize(folders, capabilities);
        client
    }

    pub fn initialize(&mut self, folders: &[&Path], capabilities: Value) -> Value {
        let folders: Vec<_> = folders
            .iter()
            .map(|folder| json!({"uri": uri(folder), "name": "folder"}))
            .collect();
        let result = self.request(
            "initialize",
            json!({"capabilities": capabilities, "workspaceFolders": folders}),
        );
        self.notify("initialized", json!({}));
        result
    }

    pub fn send_raw(&mut self, bytes: &[u8]) {
        self.process
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes)
            .unwrap();
    }

    pub fn send_body(&mut self, body: &str) {
        self.send_raw(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Sends a request without waiting, and returns its id.
    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.next_id += 1;
        let id = self.next_id;
        self.send_body(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
        );
        id
    }

    pub fn response(&mut self, id: i64) -> Value {
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    /// The whole response.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.response(id)
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.ask(method, params);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    /// A `textDocument/` request, with more parameters.
    #[track_caller]
    pub fn about(&mut self, method: &str, uri: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({"uri": uri});
        self.request(
            &if method.starts_with("coachlang") {
                method.into()
            } else {
                format!("textDocument/{method}")
            },
            more,
        )
    }

    pub fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.backlog.iter().position(&wanted) {
            return self.backlog.remove(index);
        }
        loop {
            let (arrived, body) = self
                .incoming
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|error| panic!("{error}; got {:?}", self.backlog.last()));
            let message: Value = serde_json::from_slice(&body).unwrap();
            self.arrived = arrived;
            if let (Some(id), Some(method)) = (message.get("id"), message.get("method")) {
                // Keeps a peer in the benchmark from downloading schemas.
                let settings =
                    json!({"schema": {"enabled": false, "catalogs": [], "links": false}});
                let sections = message["params"]["items"]
                    .as_array()
                    .filter(|_| method == "workspace/configuration");
                let offered = message["params"]["actions"]
                    .as_array()
                    .into_iter()
                    .flatten();
                let mut picked =
                    offered.filter(|it| self.answers.iter().any(|title| it["title"] == *title));
                let result = sections.map(|items| json!(vec![settings; items.len()]));
                let result = result.or_else(|| picked.next().cloned());
                self.send_body(&json!({"jsonrpc": "2.0", "id": id, "result": result}).to_string());
            }
            if wanted(&message) {
                return message;
            }
            self.backlog.push(message);
        }
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.version += 1;
        self.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri, "languageId": "clang", "version": self.version, "text": text}}));
    }

    pub fn close(&mut self, uri: &str) {
        self.notify(
            "textDocument/didClose",
            json!({"textDocument": {"uri": uri}}),
        );
    }

    pub fn change(&mut self, uri: &str, change: Value) {
        self.version += 1;
        self.notify("textDocument/didChange", json!({"textDocument": {"uri": uri, "version": self.version}, "contentChanges": [change]}));
    }

    pub fn edit(&mut self, uri: &str, start: &Value, end: &Value, text: &str) {
        self.change(
            uri,
            json!({"range": {"start": start, "end": end}, "text": text}),
        );
    }

    /// The diagnostics for the last `open` or `change`.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        let version = self.version;
        let mut published = self.wait(|message| {
            message["method"] == "textDocument/publishDiagnostics"
                && message["params"]["version"] == version
        });
        serde_json::from_value(published["params"]["diagnostics"].take()).unwrap()
    }

    /// Waits until a file's diagnostics have exactly these codes, and forgets all published before.
    pub fn expect_codes(&mut self, uri: &str, codes: &[&str]) {
        let has_codes = |found: &Value| {
            found
                .as_array()
                .is_some_and(|found| found.iter().map(|d| &d["code"]).eq(codes))
        };
        self.wait(|message| {
            message["params"]["uri"] == uri && has_codes(&message["params"]["diagnostics"])
        });
        self.backlog
            .retain(|message| message["params"]["uri"] != uri);
    }

    /// Waits for the process to end by itself, with its input still open.
    pub fn exit_code(&mut self) -> Option<i32> {
        let _input = self.process.stdin.take();
        while self
            .incoming
            .recv_timeout(PATIENCE)
            .inspect_err(|error| assert_eq!(*error, RecvTimeoutError::Disconnected))
            .is_ok()
        {}
        self.process.wait().unwrap().code()
    }

    /// Ends the server, and returns its standard error.
    pub fn stop(&mut self) -> String {
        let _ = self.process.kill();
        let _ = self.process.wait();
        let log = self.log.take().map(|log| log.join().unwrap());
        let log = log.unwrap_or_default();
        if std::thread::panicking() {
            eprint!("{log}");
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
        log
    }

    /// A line of `/proc/PID/status`, in megabytes.
    pub fn memory(&self, field: &str) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kilobytes: f64 = status
            .lines()
            .find(|line| line.starts_with(field))?
            .split_whitespace()
            .nth(1)?
            .parse()
            .ok()?;
        Some(kilobytes / 1024.0)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.stop();
    }
}
