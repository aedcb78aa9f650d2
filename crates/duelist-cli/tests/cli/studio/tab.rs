//! A studio on a port of its own, and a stand-in for its page.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use crate::shell::Shell;

/// Only so that a test that would hang fails.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Studio {
    process: Child,
    pub host: String,
}

impl Studio {
    pub(crate) fn start(shell: &Shell, args: &str) -> Studio {
        let mut command = shell.command(&format!("studio {args} --port 0 --no-open"));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let host = line.split('/').nth(2).unwrap_or_default().into();
        Studio { process, host }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The status of a request with these header lines.
    pub(crate) fn get(&self, path: &str, headers: &str) -> u32 {
        let (mut stream, mut answer) = (self.connect(), Vec::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub(super) fn socket(&self, origin: &str) -> Option<WebSocket<TcpStream>> {
        let mut request = format!("ws://{}/socket", self.host).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, self.connect()).ok().map(|(socket, _)| socket)
    }

    pub(super) fn tab(&self) -> Tab {
        self.open_tab(false)
    }

    pub(super) fn tab_allowing_errors(&self) -> Tab {
        self.open_tab(true)
    }

    fn open_tab(&self, allows_errors: bool) -> Tab {
        let socket = self.socket(&format!("http://{}", self.host)).unwrap();
        let mut tab = Tab { socket, cast: Value::Null, timeline: Value::Null, allows_errors };
        tab.next("timeline");
        tab
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub(super) struct Tab {
    pub socket: WebSocket<TcpStream>,
    /// The latest of each.
    pub cast: Value,
    pub timeline: Value,
    allows_errors: bool,
}

impl Tab {
    pub(super) fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    /// The next reply of a type. An error fails the test, unless a notice is what is wanted.
    pub(super) fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.socket.read().unwrap();
            let reply: Value = serde_json::from_str(message.to_text().unwrap()).unwrap();
            match reply["type"].as_str().unwrap() {
                "cast" => self.cast = reply.clone(),
                "timeline" => self.timeline = reply.clone(),
                _ if kind == "notice" || self.allows_errors => {}
                _ => assert!(reply["level"] != "error", "{reply}"),
            }
            if reply["type"] == kind {
                return reply;
            }
        }
    }

    pub(super) fn ask(&mut self, request: Value, kind: &str) -> Value {
        self.send(request);
        self.next(kind)
    }

    pub(super) fn seek(&mut self, frame: u64) -> Value {
        self.ask(json!({ "type": "seek", "frame": frame }), "moment")
    }

    /// Saves the fight, and has the command line play it again.
    pub(super) fn replayed(&mut self, shell: &Shell) -> Value {
        let saved = self.ask(json!({ "type": "save" }), "replay");
        shell.write("saved.replay", saved["text"].as_str().unwrap());
        let checked = shell.json("replay saved.replay");
        assert_eq!(checked["hash"], self.timeline["result"]["hash"]);
        checked
    }

    pub(super) fn spans(&self, seat: u64, kind: &str) -> Vec<Value> {
        let tracks = self.timeline["tracks"].as_array().unwrap().iter();
        let own = tracks.filter(|track| track["seat"] == seat && track["kind"] == kind);
        own.flat_map(|track| track["spans"].as_array().unwrap().clone()).collect()
    }
}
