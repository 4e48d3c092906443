//! Every command goes through its words, the D-Bus proxy, the real daemon and the record.

#[path = "support/daemon.rs"]
mod daemon;

use daemon::Desk;
use flagfall::api::{BoardCondition, BoardReport, Cause, Command, CommandError, SetAndRun, Status, VERBS};
use flagfall::clock::Clock;
use flagfall::engine::{Micros, Side, Sides, Stamp};
use flagfall::proxy::ClockProxy;
use flagfall::system::config::Config;

/// Each command as it prints, and the words that it leaves in the game's record, if any.
const GAME: &[(&str, Option<&str>)] = &[
    ("new 40/90, 30 canadian 10/5", None),
    ("set-name white Ann Lee", Some("names")),
    ("white right", Some("white right")),
    ("fix-white left", Some("fix-white left")),
    ("set sound off", Some("set sound off")),
    ("set freeze on", Some("set freeze on")),
    ("set forced-counter on", Some("set forced-counter on")),
    ("set lock on", None),
    ("set lock off", None),
    ("show-text Round 3", None),
    ("beep 0:01", None),
    ("set-tag Event Winter Open", Some("set-tag Event Winter Open")),
    ("set-tag Event", Some("set-tag Event")),
    ("toggle", Some("start")),
    ("toggle", Some("pause")),
    ("toggle", Some("resume")),
    ("press-move e2e4", Some("press left")),
    ("take-back", Some("take-back")),
    ("resume", Some("resume")),
    ("press", Some("press left")),
    ("press black", Some("press right")),
    ("lever right", Some("press left")),
    ("pause", Some("pause")),
    ("undo", Some("undo")),
    ("set-turn black", Some("set-turn right")),
    ("resume", Some("resume")),
    ("key play down", Some("pause")),
    ("key play up", None),
    ("set-time white 4:59", Some("set-time left 4:59")),
    ("add-time left -1:00", Some("add-time left -1:00")),
    ("set-moves right 12", Some("set-moves right 12")),
    ("set-period black 3", Some("set-period right 3")),
    ("reload", Some("reload")),
    ("set-overtime black 4", Some("set-overtime right 4")),
    ("take-back", Some("take-back")),
    ("revert", Some("revert")),
    ("illegal-move black", Some("illegal-move right")),
    ("set-illegal white 1", Some("set-illegal left 1")),
    ("add-time both 5:00", Some("add-time both 5:00")),
    ("swap-colours", Some("swap-colours")),
    ("change-control 25", Some("change-control 25")),
    ("quickplay-bonus", Some("quickplay-bonus")),
    ("carried-over", Some("carried-over")),
    ("finish 1/2-1/2", Some("finish 1/2-1/2")),
    ("reopen 2", Some("clear-result")),
    ("reset", Some("close")),
    ("undo", Some("reopen")),
    ("finish 1-0", Some("finish 1-0")),
    ("new 3+2", Some("close")),
    ("amend 2 black Bo Ek", Some("names")),
    ("reopen 2", Some("reopen 2")),
    ("set game backgammon", Some("set game backgammon")),
    ("next-game white 2", Some("next-game right 2")),
    ("next-game", Some("next-game")),
    ("finish 0-1", Some("finish 0-1")),
    ("rematch", Some("close")),
    ("revert", Some("reopen")),
    ("new 5", Some("close")),
    ("start", None),
    ("reset", None),
    ("new option 60", None),
];

/// A daemon, and beside it a clock that gets the same commands with no bus between.
struct Twins {
    desk: Desk,
    direct: Clock,
}

impl Twins {
    fn new() -> Self {
        let direct = Clock::new(Config::default().clock_setup(), Default::default(), None, Stamp(0));
        Self { desk: Desk::new(), direct }
    }

    fn send(&mut self, command: &Command) -> Result<(), CommandError> {
        let expected = self.direct.command(Stamp(0), command, Cause::Remote(None));
        let (outcome, status) = self.desk.block_on(async |bus| {
            let proxy = ClockProxy::new(&bus).await.unwrap();
            (proxy.send(command).await, proxy.status().await.unwrap())
        });
        assert_eq!(outcome.map_err(|error| CommandError::from_reply(&error).unwrap()), expected, "{command}");
        assert_eq!(timeless(status), timeless(self.direct.status()), "{command}");
        expected
    }

    /// The events in a game's record, read without the code under test.
    fn recorded(&self, id: u64) -> Vec<String> {
        let read = |folder: &str| std::fs::read_to_string(self.desk.path(&format!("{folder}/{id:06}.game")));
        let text = read("run/live").or_else(|_| read("state/games")).unwrap_or_default();
        let entries = text.lines().skip(1).map(|line| line[9..].parse::<serde_json::Value>().unwrap());
        let events = entries.map(|entry| entry["event"].as_str().unwrap().to_owned());
        events.filter(|event| event != "alive").collect()
    }
}

/// Real time passes in the daemon and none in its twin, so only whole minutes are compared.
fn timeless(mut status: Status) -> Status {
    status.revision = 0;
    status.stamp_us = 0;
    for repair in &mut status.repairs {
        repair.by.clear();
    }
    for side in Side::BOTH {
        let own = &mut status.sides[side];
        own.remaining_us = (Micros(own.remaining_us) + Micros::seconds(30)).floor_units(Micros::minutes(1));
        own.display.clear();
    }
    status
}

#[test]
fn every_verb_has_an_example_here() {
    for verb in VERBS {
        assert!(GAME.iter().any(|(words, _)| words.split(' ').next() == Some(verb.name)), "{}", verb.name);
    }
}

#[test]
fn every_command_means_the_same_in_words_on_the_bus_and_in_the_record() {
    let mut twins = Twins::new();
    let first_game = twins.direct.game().id() + 1;
    let mut expected = Vec::new();
    for &(words, entry) in GAME {
        let command: Command = words.parse().unwrap();
        assert_eq!(command.to_string(), words);
        twins.send(&command).unwrap();
        // These also leave an entry that the table does not name.
        match words {
            "fix-white left" => expected.extend(["white left", "fix-white left"]),
            "press-move e2e4" => expected.extend(["notation", "press left", "pause"]),
            "amend 2 black Bo Ek" => expected.extend(["names", "close"]),
            _ => expected.extend(entry),
        }
    }
    assert_eq!(twins.recorded(first_game), expected);

    let second_game = twins.direct.game().id();
    let times = Sides { left: Micros::minutes(5), right: Micros::minutes(3) };
    twins.send(&Command::SetAndRun(SetAndRun { times, running: None, lever_presses: true })).unwrap();
    let mut board = BoardReport::default();
    board.condition = BoardCondition::InStep;
    board.placement = "8/8/8/8/4P3/8/8/8".into();
    board.moves = vec!["e4".into()];
    board.result = Some("1-0".parse().unwrap());
    twins.send(&Command::SetBoard(second_game, Box::new(board))).unwrap();
    assert_eq!(
        twins.recorded(second_game),
        ["lever-presses on", "together 2", "set-time left 5:00", "set-time right 3:00", "notation"]
    );

    // A replay fails unless each entry reads back as an event that leads to the recorded state.
    twins.desk.run_all(&[&format!("replay {first_game}"), &format!("replay {second_game}")]);
}

#[test]
fn a_refusal_keeps_its_kind_across_the_bus() {
    let mut twins = Twins::new();
    let mut refusal = |words: &str| twins.send(&words.parse().unwrap()).unwrap_err();
    assert!(matches!(refusal("new banana"), CommandError::InvalidControl(_)));
    assert!(matches!(refusal("pause"), CommandError::Refused(_)));
    assert!(matches!(refusal("beep 1m"), CommandError::InvalidArgument(_)));
    let stale =
        twins.desk.block_on(async |bus| ClockProxy::new(&bus).await.unwrap().run_if(99, 0, "start").await);
    assert!(matches!(CommandError::from_reply(&stale.unwrap_err()), Some(CommandError::Stale(_))));
}

#[test]
fn several_commands_are_carried_out_whole_or_not_at_all() {
    let desk = Desk::new();
    let run_all = |lines: &[&str]| {
        let lines: Vec<String> = lines.iter().map(|&line| line.to_owned()).collect();
        desk.block_on(async |bus| ClockProxy::new(&bus).await.unwrap().run_all_if(0, 0, &lines).await)
    };
    let before = desk.status()["revision"].clone();
    let too_long = format!("set-name black {}", "x".repeat(81));
    for last in [too_long.as_str(), "pause", "beep 1s", "key power down", "banana"] {
        assert!(run_all(&["new 90+30", "set-name white Ann", last]).is_err(), "{last}");
        assert_eq!(desk.status()["revision"], before, "{last}");
    }
    run_all(&["new 90+30", "set-name white Ann", "set-tag HallGame abc", "start", "pause"]).unwrap();
    let status = desk.status();
    assert_eq!([&status["state"], &status["names"]["white"]], ["paused", "Ann"]);
    assert_eq!(status["left"]["remaining_us"], status["right"]["remaining_us"]);
    assert!(!desk.run("export --format pgn").contains("HallGame"));
}
