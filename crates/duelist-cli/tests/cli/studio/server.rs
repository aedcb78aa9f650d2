//! Whatever a tab does, the server lives on.

use std::net::TcpListener;

use serde_json::json;
use tungstenite::Message;

use super::tab::Studio;
use crate::shell::Shell;

#[test]
fn only_its_own_page_is_answered() {
    let studio = Studio::start(&Shell::new(), "kaiju");
    let (host, port) = (&studio.host, studio.host.split(':').nth(1).unwrap());
    assert!(host.starts_with("127.0.0.1:"));
    assert_eq!(studio.get("/", &format!("Host: {host}")), 200);
    assert_eq!(studio.get("/studio.js", &format!("Host: localhost:{port}")), 200);
    assert_eq!(studio.get("/Cargo.toml", &format!("Host: {host}")), 404);
    assert_eq!(studio.get("/", &format!("Host: example.test:{port}")), 403);
    assert_eq!(studio.get("/", &format!("Host: {host}\r\nOrigin: http://example.test")), 403);
    for origin in
        ["http://example.test", "null", "http://127.0.0.1:1", &format!("http://{host}.test")]
    {
        assert!(studio.socket(origin).is_none(), "{origin}");
    }
    assert_eq!(studio.tab().cast["world"], "lane");
}

#[test]
fn a_malformed_message_gets_an_error_and_changes_nothing() {
    let studio = Studio::start(&Shell::new(), "kaiju");
    let mut tab = studio.tab();
    let before = tab.seek(40);
    let requests = [
        json!({ "type": "dance" }),
        json!({ "type": "seek", "frame": -1 }),
        json!({ "type": "why", "seat": 9, "frame": 0 }),
        json!({ "type": "why", "seat": 0, "frame": 4_000_000 }),
        json!({ "type": "play", "seat": 2, "frame": 0 }),
        json!({ "type": "open", "fighter": "other.toml" }),
        json!({ "type": "set", "key": "techs", "value": "other.csv" }),
        json!({ "type": "set", "key": "life", "value": "lots" }),
        json!({ "type": "rule", "text": "never ever" }),
        json!({ "type": "odds", "at": [["mood", "1"]] }),
        json!({ "type": "bout", "entrant": 0, "rival": 1 }),
    ];
    let texts = requests.iter().map(|it| Message::text(it.to_string()));
    for message in texts.chain([Message::text("{"), Message::binary(vec![255, 0])]) {
        tab.socket.send(message.clone()).unwrap();
        assert_eq!(tab.next("notice")["level"], "error", "{message}");
    }
    assert_eq!(tab.seek(40), before);
}

#[test]
fn tabs_have_their_own_fights_and_outlive_each_other() {
    let studio = Studio::start(&Shell::new(), "kaiju");
    let (mut first, mut second) = (studio.tab(), studio.tab());
    let before = first.seek(300);
    second.ask(json!({ "type": "open", "fighter": "knight" }), "timeline");
    second.ask(json!({ "type": "play", "seat": 1, "frame": 0 }), "moment");
    assert_eq!(second.cast["world"], "ring");
    drop(second);
    assert_eq!(first.seek(300), before);
    assert_eq!(studio.tab().seek(300), before);
}

#[test]
fn a_busy_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let ran = Shell::new().run(&format!("studio kaiju --no-open --port {port}"));
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains(&format!("port {port} is in use")), "{}", ran.err);
}
