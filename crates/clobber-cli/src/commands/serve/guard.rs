//! Keeping other sites out.
//!
//! A page elsewhere can make a browser send requests here, and can point its own name at loopback.
//! The first shows in `Origin`, and the second in `Host`.

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// Any port will do, so that the page works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|parts| parts.1.parse::<u16>().is_ok());
    ["127.0.0.1", "localhost", "[::1]"]
        .contains(&&*name.map_or(host, |parts| parts.0).to_lowercase())
}

pub(super) async fn only_our_page(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let is_ours = host.filter(|host| is_loopback(host)).is_some_and(|host| {
        headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
    });
    let mut response = match is_ours {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "The explorer answers only its own page, on loopback.\n")
            .into_response(),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}
