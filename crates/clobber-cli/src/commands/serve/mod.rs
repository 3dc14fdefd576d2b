//! `clobber serve`: the explorer's page, and the answers that it asks for.

mod answers;
mod guard;
mod jobs;
mod request;
mod view;

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use clobber::{Error, Layout, Reach, Result, RuleSet, Session};
use serde_json::json;
use tokio::net::TcpListener;

use crate::args::{Resources, ServeArguments};
use crate::console;
use crate::signals::Ending;
use crate::status::Status;
use jobs::{Jobs, Work};
use request::Request;

const PORT: u16 = 8642;

const MAX_REQUEST_BYTES: usize = 64 << 10;

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Each file's route, type and text.
const FILES: [(&str, &str, &str); 8] = [
    ("/style.css", "text/css; charset=utf-8", include_str!("../../../page/style.css")),
    ("/main.js", SCRIPT, include_str!("../../../page/main.js")),
    ("/address.js", SCRIPT, include_str!("../../../page/address.js")),
    ("/analysis.js", SCRIPT, include_str!("../../../page/analysis.js")),
    ("/board.js", SCRIPT, include_str!("../../../page/board.js")),
    ("/dom.js", SCRIPT, include_str!("../../../page/dom.js")),
    ("/server.js", SCRIPT, include_str!("../../../page/server.js")),
    ("/table.js", SCRIPT, include_str!("../../../page/table.js")),
];

const QUESTIONS: [(&str, Work); 6] = [
    ("/api/board", answers::board),
    ("/api/values", answers::values),
    ("/api/moves", answers::moves),
    ("/api/best", answers::best),
    ("/api/figure", answers::figure),
    ("/api/table", answers::table),
];

type Shared = State<Arc<Jobs>>;

/// The page, with the library's names in its lists of rules, reaches and layouts.
fn page() -> String {
    let option =
        |(name, title): (&str, &str)| format!(r#"<option value="{name}">{title}</option>"#);
    let lists: [(&str, String); 3] = [
        (
            "rules",
            RuleSet::NAMED.iter().map(|rules| option((rules.name(), rules.title()))).collect(),
        ),
        ("reaches", Reach::ALL.iter().map(|reach| option((reach.name(), reach.name()))).collect()),
        (
            "layouts",
            Layout::NAMED.iter().map(|layout| option((layout.name(), layout.name()))).collect(),
        ),
    ];
    let page = include_str!("../../../page/index.html").to_owned();
    lists
        .iter()
        .fold(page, |page, (name, options)| page.replace(&format!("<!-- {name} -->"), options))
}

fn router(jobs: Jobs) -> Router {
    let mut router = Router::new()
        .route("/", get(Html(page())))
        .route("/favicon.ico", get(StatusCode::NO_CONTENT))
        .route(
            "/api/status",
            get(async |State(jobs): Shared| Json(json!({"running": jobs.running()}))),
        );
    for (route, kind, text) in FILES {
        router = router.route(route, get(([(header::CONTENT_TYPE, kind)], text)));
    }
    for (route, work) in QUESTIONS {
        let answer =
            move |State(jobs): Shared, Json(request): Json<Request>| jobs.run(work, request);
        router = router.route(route, post(answer));
    }
    let limit = DefaultBodyLimit::max(MAX_REQUEST_BYTES);
    router.layer(limit).layer(middleware::from_fn(guard::only_our_page)).with_state(Arc::new(jobs))
}

async fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(PORT))).await {
        Err(_) if port.is_none() => TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await,
        bound => bound,
    }
}

pub(crate) fn run(ServeArguments { port, json, resources }: &ServeArguments) -> Result<Status> {
    // The timeout is for each job, and not for the server.
    let limits = Resources { timeout: None, ..*resources }
        .apply(Session::default(), Ending::Prompt)
        .limits();
    let fault =
        |error: io::Error| Error::invalid(format!("cannot serve: {error}; try another --port"));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(fault)?;
    runtime.block_on(async {
        let listener = listen(*port).await.map_err(fault)?;
        let url = format!("http://{}/", listener.local_addr().map_err(fault)?);
        console::print(&match json {
            true => json!({"url": url}).to_string(),
            false => format!("The explorer is at {url} until Ctrl-C."),
        })?;
        let listener =
            axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        tokio::spawn(
            axum::serve(listener, router(Jobs::new(limits.clone(), resources.timeout)))
                .into_future(),
        );
        while !limits.monitor().is_interrupted() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(Status::Interrupted)
    })
}
