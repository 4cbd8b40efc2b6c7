//! The HTTP server. Any web site that the user visits can reach it, so it trusts no request that
//! lacks a board's secret or comes from another origin.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Extension, Json, Router};
use coachlang_core::language::limits;
use parking_lot::Mutex;
use serde::Serialize;

use super::board::{Board, Call, News};

const PAGE: &str = include_str!("../../../assets/board.html");
const SCRIPT: &str = include_str!("../../../assets/board.js");
const STYLE: &str = include_str!("../../../assets/board.css");

const PRECAUTIONS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Site {
    port: u16,
    /// By their secrets.
    boards: Mutex<HashMap<String, Arc<Board>>>,
}

impl Site {
    /// It has threads of its own, so that the editor's loop never waits for a browser.
    pub fn start() -> Result<Arc<Self>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let site = Arc::new(Self {
            port: listener.local_addr()?.port(),
            boards: Mutex::default(),
        });
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(limits::STACK_BYTES)
            .build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let server = axum::serve(listener, routes(site.clone())).into_future();
        std::thread::spawn(move || runtime.block_on(server));
        Ok(site)
    }

    /// Gives the address of a board.
    pub fn add(&self, board: Arc<Board>) -> Result<String> {
        let secret = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let address = format!("http://127.0.0.1:{}/{secret}/", self.port);
        self.boards.lock().insert(secret, board);
        Ok(address)
    }

    fn board_of(&self, request: &Request) -> Option<Arc<Board>> {
        let text = |name| request.headers().get(name).map(HeaderValue::as_bytes);
        // Another name may be that of an attacker's site, which he has pointed at loopback.
        let mut hosts = ["127.0.0.1", "localhost"]
            .map(|it| format!("{it}:{}", self.port))
            .into_iter();
        let host = hosts.find(|host| text(header::HOST) == Some(host.as_bytes()))?;
        if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}").as_bytes())
        {
            return None;
        }
        let secret = request.uri().path().split('/').nth(1)?;
        self.boards.lock().get(secret).cloned()
    }
}

fn routes(site: Arc<Site>) -> Router {
    let asset = |kind: &'static str, text: &'static str| {
        get(async move || {
            (
                [(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))],
                text,
            )
        })
    };
    let upload = post(upload).layer(DefaultBodyLimit::max(limits::UPLOAD_BYTES));
    Router::new()
        .route("/{secret}/", asset("text/html", PAGE))
        .route("/{secret}/board.js", asset("text/javascript", SCRIPT))
        .route("/{secret}/board.css", asset("text/css", STYLE))
        .route("/{secret}/call", post(call))
        .route("/{secret}/news", post(news))
        .route("/{secret}/match/{name}", upload)
        .layer(middleware::from_fn_with_state(site, admit))
}

async fn admit(State(site): State<Arc<Site>>, mut request: Request, next: Next) -> Response {
    let Some(board) = site.board_of(&request) else {
        let reason = "This is not the address of a board. Open the one that coachlang gave.";
        return (StatusCode::FORBIDDEN, reason).into_response();
    };
    request.extensions_mut().insert(board);
    (PRECAUTIONS, next.run(request).await).into_response()
}

async fn call(Extension(board): Extension<Arc<Board>>, Json(call): Json<Call>) -> Response {
    respond(aside(move || board.call(call)).await)
}

/// Answers once there is more to tell than the page has seen.
async fn news(Extension(board): Extension<Arc<Board>>, Json(seen): Json<Option<News>>) -> Response {
    let (mut stirs, mut moves) = (board.desk.stirs(), board.cursor_moves.subscribe());
    loop {
        let board = board.clone();
        match aside(move || board.news()).await {
            Ok(news) if Some(&news) == seen.as_ref() => {}
            news => return respond(news),
        }
        // The board holds both senders, so neither can end.
        tokio::select! {
            _ = stirs.changed() => {}
            _ = moves.changed() => {}
        }
    }
}

async fn upload(
    Extension(board): Extension<Arc<Board>>,
    Path((_, name)): Path<(String, String)>,
    bytes: Bytes,
) -> Response {
    respond(aside(move || board.upload(&name, bytes.into())).await)
}

async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await?
}

fn respond(answer: Result<impl Serialize>) -> Response {
    match answer.and_then(|answer| Ok(serde_json::to_string(&answer)?)) {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")).into_response(),
    }
}
