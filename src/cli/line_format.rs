//! The text of `watch --format`, in which each `{key}` stands for a value of the status.

use super::status_keys::{self, StatusKey};
use crate::api::{Status, one_line};
use serde_json::Value;

/// A format whose keys are all known.
pub struct LineFormat(Vec<Piece>);

enum Piece {
    Text(String),
    Key(StatusKey),
}

impl LineFormat {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(place) = rest.find(['{', '}']) {
            let (plain, from_brace) = rest.split_at(place);
            let (brace, after) = from_brace.split_at(1);
            pieces.push(Piece::Text(plain.to_owned()));
            if let Some(after_pair) = after.strip_prefix(brace) {
                pieces.push(Piece::Text(brace.to_owned()));
                rest = after_pair;
            } else if let Some((key, after_key)) = after.split_once('}').filter(|_| brace == "{") {
                pieces.push(Piece::Key(StatusKey::parse(key.trim())?));
                rest = after_key;
            } else {
                return Err(format!(
                    "the format has a {brace} without its partner; write {brace}{brace} to print a brace"
                ));
            }
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }

    pub fn fill(&self, status: &Status) -> String {
        let values = status_keys::values_of(status);
        let written = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            // A name or a tag must not break the line or drive the terminal.
            Piece::Key(key) => one_line(&as_text(key.find(&values))),
        };
        self.0.iter().map(written).collect()
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(" "),
        Value::Bool(_) | Value::Number(_) | Value::Object(_) => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{BoardReport, Cause};
    use crate::clock::Clock;
    use crate::engine::Stamp;
    use crate::system::config::Config;

    fn status() -> Status {
        let mut clock = Clock::new(Config::default().clock_setup(), Default::default(), None, Stamp(0));
        for command in ["new 5", "white right", "set-name white Ann", "start", "add-time black 1m"] {
            clock.command(Stamp(0), &command.parse().unwrap(), Cause::Remote(None)).unwrap();
        }
        clock.status()
    }

    fn filled(text: &str, status: &Status) -> String {
        LineFormat::parse(text).unwrap().fill(status)
    }

    #[test]
    fn keys_are_filled_in_and_other_text_stays() {
        let mut status = status();
        assert_eq!(filled("[{result}{board.moves}{late.name}{score.left}]", &status), "[]");
        status.board = Some(BoardReport { moves: vec!["e4".into(), "e5".into()], ..Default::default() });
        for (text, line) in [
            ("{white.display} – {black.display}", "5:00 – 6:00"),
            ("{white} {black} {left.display} {active.name} { names.white }", "right left 6:00 Ann Ann"),
            ("{board.moves}|{board.moves.0}|{board.moves.-1}|{board.moves.-3}", "e4 e5|e4|e5|"),
            ("{repairs.-1.by} {locked} {right.moves}", "remote false 0"),
            ("{{\"state\": \"{state}\"}} {{{white}}}", "{\"state\": \"running\"} {right}"),
        ] {
            assert_eq!(filled(text, &status), line);
        }
    }

    #[test]
    fn a_name_cannot_drive_the_terminal() {
        let mut status = status();
        status.names.white = "A\x1b[2J\n\u{9b}{state}".into();
        assert_eq!(filled("{white.name}", &status), "A [2J  {state}");
    }

    #[test]
    fn a_mistake_is_refused_with_its_fix() {
        for (text, fix) in [
            ("{white.dispaly}", "did you mean {white.display}?"),
            ("{whte.display}", "did you mean {white.display}?"),
            ("{board.placment}", "did you mean {board.placement}?"),
            ("{display}", "did you mean {white.display}?"),
            ("{state.name}", "{state} has no parts"),
            ("{board.moves.last}", "-1"),
            ("{}", "game_id"),
            ("{state", "write {{"),
            ("state}", "write }}"),
        ] {
            let message = LineFormat::parse(text).err().expect(text);
            assert!(message.contains(fix), "{text}: {message}");
        }
    }
}
