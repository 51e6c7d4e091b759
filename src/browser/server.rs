//! HTTP on the loopback address, for whoever has the token.

use std::io::{self, Read};
use std::net::Ipv4Addr;
use std::sync::mpsc::{self, Receiver};

use tiny_http::{Header, Method, Request, Response};

/// The most bytes in the body of a request.
const MAX_BODY: usize = 16 * 1024;

/// The page loads nothing, talks only to its own server, and is framed by no other site.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; \
    connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

pub(crate) struct Server {
    /// The page's address.
    pub(crate) address: String,
    pub(super) calls: Receiver<Call>,
}

/// A request that has been let in.
pub(super) struct Call {
    pub(super) route: Route,
    request: Request,
}

pub(super) enum Route {
    Page,
    Sheet,
    /// With the body.
    Table(Vec<u8>),
}

/// What a request must show.
#[derive(Clone)]
struct Gate {
    host: String,
    token: String,
}

impl Server {
    /// Listens on a free port.
    pub(crate) fn start() -> io::Result<Server> {
        let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, 0)).map_err(io::Error::other)?;
        let gate = Gate { host: server.server_addr().to_string(), token: format!("{:032x}", rand::random::<u128>()) };
        let address = format!("http://{}/{}/", gate.host, gate.token);
        let (sender, calls) = mpsc::channel();
        std::thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let (gate, sender) = (gate.clone(), sender.clone());
                // A body that never comes must not hold up the game.
                std::thread::spawn(move || match gate.admit(&mut request) {
                    Ok(route) => drop(sender.send(Call { route, request })),
                    Err((status, reason)) => respond(request, status, "text/plain", reason),
                });
            }
        });
        Ok(Server { address, calls })
    }
}

impl Gate {
    fn admit(&self, request: &mut Request) -> Result<Route, (u16, &'static str)> {
        let values = |name| {
            request.headers().iter().filter(move |header| header.field.equiv(name)).map(|header| header.value.as_str())
        };
        let is_own = values("Host").eq([self.host.as_str()])
            && values("Origin").all(|origin| origin.strip_prefix("http://") == Some(&self.host));
        let path = request.url().split('?').next().and_then(|path| path.strip_prefix('/')?.split_once('/'));
        let Some((_, path)) = path.filter(|(token, _)| is_own && *token == self.token) else {
            return Err((403, "Use the address that fairboard printed."));
        };
        let too_large = (413, "The request is too large.");
        match (request.method(), path) {
            _ if request.body_length().is_some_and(|length| length > MAX_BODY) => Err(too_large),
            (Method::Get, "") => Ok(Route::Page),
            (Method::Get, "sheet") => Ok(Route::Sheet),
            (Method::Post, "table") => {
                let mut body = Vec::new();
                let read = request.as_reader().take(MAX_BODY as u64 + 1).read_to_end(&mut body);
                read.map_err(|_| (400, "The request was cut short."))?;
                if body.len() > MAX_BODY { Err(too_large) } else { Ok(Route::Table(body)) }
            }
            _ => Err((404, "There is no such page.")),
        }
    }
}

impl Call {
    pub(super) fn html(self, page: &str) {
        respond(self.request, 200, "text/html", page);
    }

    pub(super) fn json(self, answer: &impl serde::Serialize) {
        respond(self.request, 200, "application/json", &serde_json::json!(answer).to_string());
    }

    pub(super) fn refuse(self, status: u16, reason: &str) {
        respond(self.request, status, "text/plain", reason);
    }
}

fn respond(request: Request, status: u16, kind: &str, body: &str) {
    let headers = [
        ("Content-Type", &*format!("{kind}; charset=utf-8")),
        ("Content-Security-Policy", POLICY),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value).expect("these are valid headers"));
    let response = headers.into_iter().fold(Response::from_data(body), Response::with_header);
    // A page that has gone needs no answer.
    let _ = request.respond(response.with_status_code(status));
}
