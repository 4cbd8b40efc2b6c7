//! The main loop: reads messages and hands them to the service, in order.
//!
//! tower-lsp's own loop ends at the first malformed message, keeps no order and catches no panic.
//! Here a handler runs on the main loop until it calls `leave_main_loop`, and then on a worker.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

use coachlang_core::cancel::Token;
use futures::future::BoxFuture;
use futures::{FutureExt, SinkExt, StreamExt};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tower_lsp_server::ClientSocket;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::DidChangeTextDocumentParams;
use tower_lsp_server::ls_types::notification::{DidChangeTextDocument, Notification};
use tower_service::Service;

use super::{leniency, uri};

/// A file at the size limit takes up to six times as much as JSON.
const MAX_MESSAGE_BYTES: u64 = 128 << 20;

enum Incoming {
    Keystroke(DidChangeTextDocumentParams),
    Request(Request),
    Response(Response),
    Malformed(Id, Error),
}

/// What follows runs on a worker thread, and stops at a checkpoint once it is cancelled.
pub async fn leave_main_loop() {
    let mut has_left = false;
    std::future::poll_fn(|context| {
        if std::mem::replace(&mut has_left, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

/// Returns false if the client sent `exit` without `shutdown`. `edit` is the service's `didChange`,
/// which most keystrokes reach without its layers and their JSON trees.
pub async fn run<S, W>(
    mut service: S,
    socket: ClientSocket,
    edit: impl Fn(DidChangeTextDocumentParams),
    input: impl Read + Send + 'static,
    output: impl Fn() -> W + Clone + Send + 'static,
) -> bool
where
    S: Service<Request, Response = Option<Response>, Future: Send + 'static>,
    W: Write,
{
    // Unbounded, or a client that writes all its edits before it reads would deadlock with us.
    let (sender, mut incoming) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut input = BufReader::with_capacity(1 << 16, input);
        while let Ok(Some(body)) = read_frame(&mut input) {
            if sender.send(decode(&body)).is_err() {
                break;
            }
        }
    });
    let (mut requests, mut responses) = socket.split();
    let forward = output.clone();
    tokio::spawn(async move {
        while let Some(request) = requests.next().await {
            send(forward(), &request);
        }
    });

    let (mut jobs, mut is_shut_down) = (Jobs::new(output.clone()), false);
    loop {
        // Other tasks, such as the publisher, get their turn only when no message is waiting.
        let message = match incoming.try_recv() {
            Ok(message) => Some(message),
            Err(_) => incoming.recv().await,
        };
        let request = match message {
            Some(Incoming::Request(request)) => request,
            Some(Incoming::Keystroke(params)) => {
                let _ = catch_unwind(AssertUnwindSafe(|| edit(params)));
                continue;
            }
            Some(Incoming::Response(response)) => {
                let _ = responses.send(response).await;
                continue;
            }
            Some(Incoming::Malformed(id, error)) => {
                tracing::warn!("a message is malformed: {error}");
                send(output(), &Response::from_error(id, error));
                continue;
            }
            None => {
                jobs.finish().await;
                return true;
            }
        };
        match request.method() {
            "exit" => return is_shut_down,
            "shutdown" => {
                is_shut_down = true;
                jobs.finish().await;
            }
            "$/cancelRequest" => jobs.cancel(&request),
            _ => {}
        }
        if std::future::poll_fn(|context| service.poll_ready(context))
            .await
            .is_ok()
        {
            let (id, method) = (request.id().cloned(), request.method().to_owned());
            let answer = service.call(request).map(|answer| answer.ok()?);
            jobs.start(id, method, answer.boxed());
        }
    }
}

/// Sees that each request gets exactly one answer.
struct Jobs<Output> {
    output: Output,
    /// Whoever takes a request out of here answers it.
    unanswered: Arc<Mutex<FxHashMap<Id, Token>>>,
    workers: JoinSet<()>,
}

impl<W: Write, Output: Fn() -> W + Clone + Send + 'static> Jobs<Output> {
    fn new(output: Output) -> Self {
        let (unanswered, workers) = Default::default();
        Self {
            output,
            unanswered,
            workers,
        }
    }

    fn start(
        &mut self,
        id: Option<Id>,
        method: String,
        mut job: BoxFuture<'static, Option<Response>>,
    ) {
        let (start, output) = (Instant::now(), self.output.clone());
        let first = catch_unwind(AssertUnwindSafe(|| (&mut job).now_or_never())).transpose();
        let Some(id) = id else {
            return tracing::trace!(method, took = ?start.elapsed(), "notified");
        };
        let answer = move |id, outcome: std::thread::Result<Option<Response>>| {
            tracing::debug!(method, %id, took = ?start.elapsed(), "answering");
            let response = match outcome {
                Ok(Some(response)) => response,
                // tower-lsp is silent about an unknown method that starts with `$/`.
                Ok(None) => Response::from_error(id, Error::method_not_found()),
                Err(_) => Response::from_error(id, panicked(&method)),
            };
            send(output(), &response);
        };
        if let Some(outcome) = first {
            return answer(id, outcome);
        }

        let (token, unanswered) = (Token::default(), self.unanswered.clone());
        unanswered.lock().insert(id.clone(), token.clone());
        while self.workers.try_join_next().is_some() {}
        self.workers.spawn_blocking(move || {
            let work = || token.run(|| futures::executor::block_on(job)).ok()?;
            let outcome = catch_unwind(AssertUnwindSafe(work));
            if unanswered.lock().remove(&id).is_some() {
                answer(id, outcome);
            }
        });
    }

    fn cancel(&self, notification: &Request) {
        let id = notification.params().and_then(|params| params.get("id"));
        let id = id.and_then(|id| serde_json::from_value::<Id>(id.clone()).ok());
        if let Some((id, token)) = id.and_then(|id| self.unanswered.lock().remove_entry(&id)) {
            tracing::debug!(%id, "cancelled");
            token.cancel();
            let response = Response::from_error(id, Error::request_cancelled());
            send((self.output)(), &response);
        }
    }

    /// Waits for the answers that are due, and not for cancelled work.
    async fn finish(&mut self) {
        while !self.unanswered.lock().is_empty() && self.workers.join_next().await.is_some() {}
    }
}

fn panicked(method: &str) -> Error {
    tracing::error!(method, "the request panicked");
    Error {
        message: format!("coachlang has a bug, and failed at `{method}`; its log says more").into(),
        ..Error::internal_error()
    }
}

/// Passes over anything before a `Content-Length` header. `None` is the end of the input.
fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.take(1 << 16).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, value)), _) => {
                length = value
                    .trim()
                    .parse()
                    .ok()
                    .filter(|length| *length <= MAX_MESSAGE_BYTES)
            }
            (None, Some(length)) if header.trim().is_empty() => {
                let mut body = Vec::new();
                input.take(length).read_to_end(&mut body)?;
                return Ok(Some(body));
            }
            _ => {}
        }
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Keystroke<'a> {
    jsonrpc: &'a str,
    method: &'a str,
    params: DidChangeTextDocumentParams,
}

fn decode(body: &[u8]) -> Incoming {
    if let Ok(Keystroke {
        jsonrpc: "2.0",
        method: DidChangeTextDocument::METHOD,
        params,
    }) = serde_json::from_slice(body)
    {
        return Incoming::Keystroke(params);
    }
    let Ok(mut message) = serde_json::from_slice::<Value>(body) else {
        return Incoming::Malformed(Id::Null, Error::parse_error());
    };
    let id = message
        .get("id")
        .and_then(|id| serde_json::from_value(id.clone()).ok());
    leniency::mend(&mut message);
    let decoded = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Response),
    };
    decoded
        .unwrap_or_else(|_| Incoming::Malformed(id.unwrap_or(Id::Null), Error::invalid_request()))
}

/// Sends a notification at once, without the JSON tree that `Client` would build of it first.
pub fn notify<N: Notification>(params: impl serde::Serialize) {
    #[derive(serde::Serialize)]
    struct Envelope<P> {
        jsonrpc: &'static str,
        method: &'static str,
        params: P,
    }
    send(
        io::stdout(),
        &Envelope {
            jsonrpc: "2.0",
            method: N::METHOD,
            params,
        },
    );
}

/// A client that no longer reads has gone, and the end of the input will follow.
fn send(mut output: impl Write, message: &impl serde::Serialize) {
    if let Ok(body) = serde_json::to_string(message) {
        let body = uri::restore_spellings(body);
        // Standard output is buffered by lines, so a last line break makes this a single write.
        let header = format!("Content-Length: {}\r\n\r\n", body.len() + 1);
        let _ = output
            .write_all([&header, &body, "\n"].concat().as_bytes())
            .and_then(|()| output.flush());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use coachlang_core::cancel::checkpoint;
    use serde_json::json;
    use tower_lsp_server::ls_types::*;
    use tower_lsp_server::{LanguageServer, LspService, jsonrpc::Result};

    use super::*;

    /// Holds a sender for as long as its endless request runs.
    struct Fragile(Mutex<Option<Sender<()>>>);

    impl LanguageServer for Fragile {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }

        async fn symbol(
            &self,
            params: WorkspaceSymbolParams,
        ) -> Result<Option<WorkspaceSymbolResponse>> {
            assert_ne!(params.query, "panic at once");
            if params.query == "quick" {
                return Ok(None);
            }
            leave_main_loop().await;
            assert_ne!(params.query, "panic later");
            let running = self.0.lock().take().unwrap();
            running.send(()).unwrap();
            loop {
                checkpoint();
                std::thread::yield_now();
            }
        }
    }

    #[test]
    fn a_panic_costs_one_answer_and_an_endless_request_blocks_none() {
        let ((input, mut client), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (output, (running, is_running)) = (Arc::new(output), channel());
        std::thread::spawn(move || {
            let (service, socket) = LspService::new(|_| Fragile(Mutex::new(Some(running))));
            let runtime = tokio::runtime::Builder::new_current_thread().build();
            let output = move || output.try_clone().unwrap();
            runtime
                .unwrap()
                .block_on(run(service, socket, |_| {}, input, output))
        });
        let mut answers = BufReader::new(answers);
        let mut answer = || {
            let body = read_frame(&mut answers).unwrap().unwrap();
            let answer: Value = serde_json::from_slice(&body).unwrap();
            (
                answer["id"].as_i64().unwrap(),
                answer["error"]["code"].as_i64(),
            )
        };
        let mut say = |mut message: Value| {
            message["jsonrpc"] = "2.0".into();
            send(&mut client, &message);
        };
        let symbol =
            |id, query| json!({"id": id, "method": "workspace/symbol", "params": {"query": query}});

        say(json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}));
        assert_eq!(answer(), (1, None));
        say(symbol(2, "endless"));
        is_running.recv().unwrap();
        for (id, query, code) in [
            (3, "panic at once", Some(-32603)),
            (4, "panic later", Some(-32603)),
            (5, "quick", None),
        ] {
            say(symbol(id, query));
            assert_eq!(answer(), (id, code));
        }
        say(json!({"method": "$/cancelRequest", "params": {"id": 2}}));
        assert_eq!(answer(), (2, Some(-32800)));
        assert!(is_running.recv().is_err(), "the work has stopped");
    }
}
