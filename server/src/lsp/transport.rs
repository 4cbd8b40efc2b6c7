//! Reads messages and hands them to the service, one at a time and in order.
//!
//! tower-lsp's own loop ends at the first malformed message, runs handlers side by side and
//! catches no panic. This one also answers a request that is cancelled while it waits.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::AssertUnwindSafe;

use futures::{FutureExt, SinkExt, StreamExt};
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp_server::ClientSocket;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::notification::Notification;
use tower_service::Service;

/// A file at the size limit takes up to six times as much as JSON.
const MAX_MESSAGE_BYTES: u64 = 128 << 20;

enum Incoming {
    Request(Request),
    Response(Response),
    /// Malformed or cancelled: it needs only its error.
    Refused(Id, Error),
}

/// Returns false if the client sent `exit` without `shutdown`.
pub async fn run<S, W>(
    mut service: S,
    socket: ClientSocket,
    input: impl Read + Send + 'static,
    output: impl Fn() -> W + Clone + Send + 'static,
) -> bool
where
    S: Service<Request, Response = Option<Response>>,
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

    let (mut queue, mut is_shut_down) = (VecDeque::new(), false);
    loop {
        if queue.is_empty() {
            let Some(message) = incoming.recv().await else {
                return true;
            };
            queue.push_back(message);
        }
        while let Ok(message) = incoming.try_recv() {
            let cancelled = cancelled_id(&message);
            let is_it = |waiting: &&mut Incoming| matches!(waiting, Incoming::Request(request) if request.id() == cancelled.as_ref());
            match cancelled
                .as_ref()
                .and_then(|id| Some((id, queue.iter_mut().rev().find(is_it)?)))
            {
                Some((id, waiting)) => {
                    *waiting = Incoming::Refused(id.clone(), Error::request_cancelled())
                }
                None => queue.push_back(message),
            }
        }
        let response = match queue.pop_front() {
            Some(Incoming::Request(request)) if request.method() == "exit" => return is_shut_down,
            Some(Incoming::Request(request)) => {
                is_shut_down |= request.method() == "shutdown";
                call(&mut service, request).await
            }
            Some(Incoming::Response(response)) => responses.send(response).await.ok().and(None),
            Some(Incoming::Refused(id, error)) => Some(Response::from_error(id, error)),
            None => None,
        };
        response
            .iter()
            .for_each(|response| send(output(), response));
    }
}

async fn call<S: Service<Request, Response = Option<Response>>>(
    service: &mut S,
    request: Request,
) -> Option<Response> {
    let id = request.id().cloned();
    let answer = async {
        std::future::poll_fn(|cx| service.poll_ready(cx))
            .await
            .ok()?;
        service.call(request).await.ok()?
    };
    AssertUnwindSafe(answer)
        .catch_unwind()
        .await
        .unwrap_or_else(|_| Some(Response::from_error(id?, Error::internal_error())))
}

fn cancelled_id(message: &Incoming) -> Option<Id> {
    match message {
        Incoming::Request(request) if request.method() == "$/cancelRequest" => {
            serde_json::from_value(request.params()?.get("id")?.clone()).ok()
        }
        _ => None,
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

fn decode(body: &[u8]) -> Incoming {
    let Ok(mut message) = serde_json::from_slice::<Value>(body) else {
        return Incoming::Refused(Id::Null, Error::parse_error());
    };
    let id = message
        .get("id")
        .and_then(|id| serde_json::from_value(id.clone()).ok());
    // Some clients send `"params": null` where there are none.
    if let Some(fields) = message
        .as_object_mut()
        .filter(|fields| fields.get("params") == Some(&Value::Null))
    {
        fields.remove("params");
    }
    let decoded = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Response),
    };
    decoded.unwrap_or_else(|_| Incoming::Refused(id.unwrap_or(Id::Null), Error::invalid_request()))
}

/// Sends a notification at once, without the JSON tree that `Client` would build of it first.
pub fn notify<N: Notification>(params: N::Params) {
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
        let _ = output
            .write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .and_then(|()| output.flush());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tower_lsp_server::ls_types::*;
    use tower_lsp_server::{LanguageServer, LspService, jsonrpc::Result};

    use super::*;

    struct Fragile;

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
            assert_ne!(params.query, "panic");
            // Long enough for the reader to have queued all that follows.
            std::thread::sleep(std::time::Duration::from_millis(200));
            Ok(None)
        }
    }

    #[tokio::test]
    async fn a_panic_or_a_cancellation_costs_one_answer() {
        let symbol = |id, query| {
            format!(
                r#"{{"jsonrpc":"2.0","id":{id},"method":"workspace/symbol","params":{{"query":"{query}"}}}}"#
            )
        };
        let messages = [
            r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#.into(),
            symbol(2, "panic"),
            symbol(3, "slow"),
            symbol(4, "unwanted"),
            r#"{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":4}}"#.into(),
        ];
        let input = messages
            .map(|body: String| format!("Content-Length: {}\r\n\r\n{body}", body.len()))
            .concat();
        let output = tempfile::NamedTempFile::new().unwrap();
        let file = Arc::new(output.reopen().unwrap());
        let (service, socket) = LspService::new(|_| Fragile);
        run(service, socket, io::Cursor::new(input), move || {
            file.clone()
        })
        .await;

        let mut output = BufReader::new(output);
        let answers = std::iter::from_fn(|| read_frame(&mut output).unwrap())
            .map(|body| serde_json::from_slice::<Value>(&body).unwrap());
        let codes: Vec<_> = answers
            .map(|answer| answer["error"]["code"].as_i64())
            .collect();
        assert_eq!(codes, [None, Some(-32603), None, Some(-32800)]);
    }
}
