//! HTTP on the loopback address: a few fixed files, and a socket for each tab.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, mpsc},
    thread,
};

use axum::{
    Router,
    extract::{
        Request, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
    serve::ListenerExt,
};
use duelist::Diagnostic;

use crate::{Studio, outbox::Outbox, session};

const USUAL_PORT: u16 = 7373;

/// No request of the page comes near this.
const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// A tab that is this many replies behind holds up its own session, and no other.
const BACKLOG: usize = 256;

/// As much as a main thread has, since loading recurses as deep as a source file nests.
pub(crate) const STACK_BYTES: usize = 8 << 20;

const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
                      img-src 'self' data: blob:; frame-ancestors 'none'";

const FILES: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/studio.js", "text/javascript; charset=utf-8", include_str!("../page/studio.js")),
    ("/studio.css", "text/css; charset=utf-8", include_str!("../page/studio.css")),
    ("/licenses.md", "text/plain; charset=utf-8", include_str!("../page/licenses.md")),
];

/// A [`Studio`] that has its port.
pub struct Server {
    studio: Studio,
    listener: TcpListener,
    port: u16,
}

impl Server {
    pub(crate) fn new(studio: Studio, wanted: Option<u16>) -> Result<Server, Diagnostic> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = wanted.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let bound = listener.and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| {
            let port = wanted.unwrap_or(USUAL_PORT);
            Diagnostic::new(match error.kind() {
                io::ErrorKind::AddrInUse => format!("port {port} is in use"),
                _ => format!("cannot listen on port {port}: {error}"),
            })
            .help("name another port, or none to take any that is free")
        })?;
        Ok(Server { studio, listener, port })
    }

    /// Where the page is.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<(), Diagnostic> {
        let files = FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
            router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
        });
        let app = (files.route("/socket", get(connect)).with_state(Arc::new(self.studio)))
            .layer(middleware::from_fn_with_state(self.port, guard));
        let serve = async {
            self.listener.set_nonblocking(true)?;
            // Small replies must not wait to be sent together.
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, app).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|error| Diagnostic::new(format!("the studio's server stopped: {error}")))
    }
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), port) {
        let reason = format!("The studio answers only its own page, at http://127.0.0.1:{port}/.");
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let mut response = next.run(request).await;
    let fixed = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Another site's page sends its own `Origin`. If it points its name at this machine, it sends that
/// name as the `Host`.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && given.parse() == Ok(port)
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}

async fn connect(State(studio): State<Arc<Studio>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_MESSAGE_BYTES).on_upgrade(|socket| pump(socket, studio))
}

/// Carries messages both ways until the tab or its session ends, which ends the other.
async fn pump(mut socket: WebSocket, studio: Arc<Studio>) {
    let (requests, inbox) = mpsc::channel();
    let (outbox, mut replies) = tokio::sync::mpsc::channel(BACKLOG);
    let work = move || session::run(&studio, inbox, Outbox(outbox));
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
        return;
    }
    loop {
        let is_open = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => requests.send(text.as_bytes().to_vec()).is_ok(),
                Some(Ok(Message::Binary(bytes))) => requests.send(bytes.to_vec()).is_ok(),
                Some(Ok(_)) => true,
                Some(Err(_)) | None => false,
            },
            reply = replies.recv() => match reply {
                Some(text) => socket.send(Message::Text(text.into())).await.is_ok(),
                None => false,
            },
        };
        if !is_open {
            return;
        }
    }
}
