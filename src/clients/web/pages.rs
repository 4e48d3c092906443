//! The pages and all that they load, from inside the binary.

use super::Site;
use super::error::HttpError;
use axum::Router;
use axum::http::header::{CONTENT_TYPE, X_FRAME_OPTIONS};
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use std::sync::Arc;

const HTML: &str = "text/html; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const ARBITER: &str = include_str!("assets/arbiter.html");
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Others may put the clock in a frame of their own page, but not a page that has buttons.
const FRAMED: [(&str, &str, &str); 2] =
    [("/", HTML, include_str!("assets/clock.html")), ("/overlay", HTML, include_str!("assets/overlay.html"))];

/// Serves a file of `assets/` under its own name.
macro_rules! asset {
    ($kind:expr, $file:literal) => {
        (concat!("/", $file), $kind, include_str!(concat!("assets/", $file)))
    };
}

const UNFRAMED: &[(&str, &str, &str)] = &[
    ("/hall", HTML, include_str!("assets/hall.html")),
    ("/arbiter", HTML, ARBITER),
    ("/games", HTML, include_str!("assets/games.html")),
    ("/game", HTML, include_str!("assets/game.html")),
    asset!(STYLE, "style.css"),
    asset!("image/svg+xml", "icon.svg"),
    asset!(STYLE, "common/board.css"),
    asset!(SCRIPT, "common/board.js"),
    asset!(SCRIPT, "common/choices.js"),
    asset!(SCRIPT, "common/clock-face.js"),
    asset!(SCRIPT, "common/control-field.js"),
    asset!(SCRIPT, "common/dom.js"),
    asset!(STYLE, "common/forms.css"),
    asset!(SCRIPT, "common/health.js"),
    asset!(SCRIPT, "common/load.js"),
    asset!(SCRIPT, "common/move-list.js"),
    asset!(SCRIPT, "common/pieces.js"),
    asset!(SCRIPT, "common/readout.js"),
    asset!(SCRIPT, "common/server.js"),
    asset!(SCRIPT, "common/session.js"),
    asset!(SCRIPT, "common/sheet.js"),
    asset!(SCRIPT, "common/sides.js"),
    asset!(STYLE, "common/stage.css"),
    asset!(SCRIPT, "common/stream.js"),
    asset!(SCRIPT, "common/tags.js"),
    asset!(SCRIPT, "common/taps.js"),
    asset!(SCRIPT, "common/time.js"),
    asset!(SCRIPT, "common/token.js"),
    asset!(SCRIPT, "common/verdict.js"),
    asset!(SCRIPT, "common/words.js"),
    asset!(STYLE, "live/live.css"),
    asset!(SCRIPT, "live/main.js"),
    asset!(SCRIPT, "live/moves.js"),
    asset!(SCRIPT, "games/amend.js"),
    asset!(SCRIPT, "games/ending.js"),
    asset!(SCRIPT, "games/game.js"),
    asset!(STYLE, "games/games.css"),
    asset!(SCRIPT, "games/list.js"),
    asset!(SCRIPT, "games/reading.js"),
    asset!(SCRIPT, "games/replay.js"),
    asset!(SCRIPT, "games/steps.js"),
    asset!(SCRIPT, "arbiter/alerts.js"),
    asset!(STYLE, "arbiter/arbiter.css"),
    asset!(SCRIPT, "arbiter/corrections.js"),
    asset!(SCRIPT, "arbiter/fields.js"),
    asset!(SCRIPT, "arbiter/game-repairs.js"),
    asset!(SCRIPT, "arbiter/game.js"),
    asset!(SCRIPT, "arbiter/history.js"),
    asset!(SCRIPT, "arbiter/main-button.js"),
    asset!(SCRIPT, "arbiter/main.js"),
    asset!(SCRIPT, "arbiter/message.js"),
    asset!(SCRIPT, "arbiter/next-game.js"),
    asset!(SCRIPT, "arbiter/orders.js"),
    asset!(SCRIPT, "arbiter/players.js"),
    asset!(SCRIPT, "arbiter/recent-games.js"),
    asset!(SCRIPT, "arbiter/result.js"),
    asset!(SCRIPT, "arbiter/settings.js"),
    asset!(SCRIPT, "arbiter/setup.js"),
    asset!(SCRIPT, "arbiter/sheet.js"),
    asset!(SCRIPT, "arbiter/tag-fields.js"),
    asset!(SCRIPT, "arbiter/time-repairs.js"),
    asset!(SCRIPT, "arbiter/words.js"),
    asset!(SCRIPT, "hall/alerts.js"),
    asset!(SCRIPT, "hall/ask.js"),
    asset!(STYLE, "hall/bar.css"),
    asset!(SCRIPT, "hall/bar.js"),
    asset!(SCRIPT, "hall/board-page.js"),
    asset!(SCRIPT, "hall/boards.js"),
    asset!(SCRIPT, "hall/event-panel.js"),
    asset!(SCRIPT, "hall/forget.js"),
    asset!(SCRIPT, "hall/game-actions.js"),
    asset!(STYLE, "hall/hall.css"),
    asset!(SCRIPT, "hall/main.js"),
    asset!(SCRIPT, "hall/new-round.js"),
    asset!(SCRIPT, "hall/orders.js"),
    asset!(SCRIPT, "hall/pairings-field.js"),
    asset!(SCRIPT, "hall/preview.js"),
    asset!(SCRIPT, "hall/reports.js"),
    asset!(SCRIPT, "hall/round-actions.js"),
    asset!(SCRIPT, "hall/round-panel.js"),
    asset!(SCRIPT, "hall/seat.js"),
    asset!(SCRIPT, "hall/sound.js"),
    asset!(SCRIPT, "hall/state.js"),
    asset!(SCRIPT, "hall/tile.js"),
    asset!(SCRIPT, "hall/words.js"),
];

pub fn routes(shows_hall: bool) -> Router<Arc<Site>> {
    let mut routes = Router::new();
    for (path, kind, text) in FRAMED {
        let handler = if shows_hall && path == "/" {
            get(async || Redirect::temporary("/hall"))
        } else {
            get(([(CONTENT_TYPE, kind)], text))
        };
        routes = routes.route(path, handler);
    }
    for &(path, kind, text) in UNFRAMED {
        routes = routes.route(path, unframed(kind, text));
    }
    routes.fallback(not_found)
}

/// A hall serves the same page for each of its boards.
pub fn arbiters_page() -> MethodRouter<Arc<Site>> {
    unframed(HTML, ARBITER)
}

fn unframed(kind: &'static str, text: &'static str) -> MethodRouter<Arc<Site>> {
    get(([(CONTENT_TYPE, kind), (X_FRAME_OPTIONS, "DENY")], text))
}

/// A program is answered as the rest of the API would answer it, and a person gets a page.
async fn not_found(address: Uri) -> Response {
    if address.path().split('/').nth(1) == Some("api") {
        let advice = "the API has no such address; try /api/status or /api/games";
        return HttpError::not_found(advice).into_response();
    }
    (StatusCode::NOT_FOUND, Html(include_str!("assets/not-found.html"))).into_response()
}
