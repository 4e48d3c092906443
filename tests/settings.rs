//! The settings file, as the real daemon reads and writes it.

#[path = "support/daemon.rs"]
mod daemon;

use daemon::{Desk, eventually};
use flagfall::engine::Control;
use serde_json::{Value, json};
use std::fs;

const FILE: &str = "state/settings.json";
const VERSION_1: &str = include_str!("formats/settings-v1.json");

fn started_with(settings: &[u8]) -> Desk {
    let mut desk = Desk::empty();
    fs::create_dir(desk.path("state")).unwrap();
    fs::write(desk.path(FILE), settings).unwrap();
    desk.start_bus();
    desk.start_clock(&[]);
    desk
}

fn control(status: &Value) -> Control {
    status["control"].as_str().unwrap().parse().unwrap()
}

#[test]
fn version_1_opens_whole_however_an_editor_saved_it() {
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
        let desk = started_with(text.as_bytes());
        let status = desk.status();
        let kept = ["option", "freeze", "sound", "forced_counter", "locked"].map(|key| &status[key]);
        assert_eq!(json!(kept), json!([21, false, true, false, true]));
        assert_eq!(control(&status), "40/90+30, 30+10 vs 40/80+30, 30+10".parse().unwrap());
        desk.run("new option 28");
        assert_eq!(control(&desk.status()), "10 byoyomi 5x30".parse().unwrap());
    }
}

#[test]
fn changes_and_manual_values_survive_being_killed() {
    let mut desk = started_with(VERSION_1.as_bytes());
    desk.run_all(&["set lock off", "new option 28", "set freeze on"]);
    let before = desk.status();
    eventually("the settings to be saved", || {
        let saved: Value = serde_json::from_slice(&fs::read(desk.path(FILE)).ok()?).unwrap();
        (saved["last_used"]["freeze"] == true).then_some(())
    });
    desk.start_clock(&[]);
    let after = desk.status();
    assert_eq!(json!([after["option"], after["freeze"], after["locked"]]), json!([28, true, false]));
    assert_eq!(after["control"], before["control"]);
    desk.run("new option 21");
    assert_eq!(desk.status()["right"]["display"], "1:20:30");
}

#[test]
fn a_damaged_file_is_set_aside_and_the_clock_starts() {
    let newer = VERSION_1.replace("\"version\": 1", "\"version\": 2");
    for bytes in [&VERSION_1.as_bytes()[..200], b"", &[0; 512], newer.as_bytes()] {
        let desk = started_with(bytes);
        assert_eq!(fs::read(desk.path("state/settings.json.damaged-1")).unwrap(), bytes);
        assert!(desk.log().contains("set aside"));
        assert_eq!(desk.status()["option"], 1);
        desk.run("start");
    }
}

/// The sample has every kind of repair, a backgammon match, a game of Go and the rematch after it.
#[test]
fn a_stored_rematch_and_the_games_before_it_open_whole() {
    let records = ["games/000002.game", "games/000003.game", "games/000004.game"];
    let desk = started_on_sample("repairs-and-kinds", &records);
    let status = desk.status();
    assert_eq!(
        json!([status["game"], status["score"]["left"], status["first"]]),
        json!(["go", 1.0, "right"])
    );
    desk.run("revert");
    assert_eq!(desk.status()["left"]["penalty_points"], 2);
    desk.run("reopen 2");
    let status = desk.status();
    assert_eq!(
        json!([status["control"], status["white"], status["left"]["illegal_moves"]]),
        json!(["30+5", "right", 1])
    );
    let replayed: Value = desk.run("replay 3").parse().unwrap();
    assert_eq!(replayed["score"]["left"], 2.0);
    desk.run_all(&["replay 2", "replay 4"]);
}

/// The sample has an amended game from a set-up position, and the rematch after it.
#[test]
fn stored_tags_and_amendments_open_whole() {
    let desk = started_on_sample("tags-and-amendments", &["games/000002.game"]);
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 40";
    assert_eq!(desk.status()["tags"], json!({"Event": "Winter Open", "BlackElo": "1850", "FEN": fen}));
    let game: Value = desk.run("replay 2").parse().unwrap();
    assert_eq!(json!([game["result"], game["names"]["black"]]), json!(["1/2-1/2", "Bo"]));
    assert_eq!(json!([game["board"]["start"], game["board"]["moves"]]), json!([fen, ["O-O", "Kd7"]]));
    desk.run_all(&["start", "reset"]);
    assert_eq!(desk.status()["tags"], json!({"Event": "Winter Open"}));
}

/// The sample's game came from another clock, and then White got two minutes.
#[test]
fn a_stored_game_from_another_clock_opens_whole() {
    let desk = started_on_sample("carried-over", &["games/000002.game"]);
    assert_eq!(desk.status()["right"]["illegal_moves"], 1);
    assert_eq!(desk.status()["left"]["display"], "43:00");
    desk.run("revert");
    assert_eq!(json!([desk.status()["left"]["display"], desk.status()["revert"]]), json!(["41:00", null]));
}

fn started_on_sample(name: &str, records: &[&str]) -> Desk {
    let sample = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name);
    let mut desk = Desk::empty();
    fs::create_dir_all(desk.path("state/games")).unwrap();
    for name in records.iter().chain(&["settings.json"]) {
        fs::copy(sample.join(name), desk.path("state").join(name)).unwrap();
    }
    desk.start_bus();
    desk.start_clock(&[]);
    desk
}
