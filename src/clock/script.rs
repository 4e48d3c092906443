//! Reads the lines of a replay script: seconds since the beginning, then a command.

use crate::api::Command;
use crate::api::{quoted, split_word};
use crate::engine::Stamp;
use std::iter;

/// About 31 years: room for any game, and far from any overflow.
const MAX_SECONDS: i64 = 999_999_999;
const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Command(Command),
    Status,
    Screenshot(String),
}

/// None for a blank line or a comment.
pub fn parse_line(line: &str) -> Result<Option<(Stamp, Step)>, String> {
    let line = without_comment(line.trim()).trim_end();
    if line.is_empty() {
        return Ok(None);
    }
    let (time, rest) = split_word(line);
    let at = seconds(time).ok_or_else(|| {
        format!("{} is not a time; begin the line with seconds, as in '5.5 press left'", quoted(time))
    })?;
    let (verb, argument) = split_word(rest);
    let step = match (verb.to_ascii_lowercase().as_str(), argument) {
        ("", _) => return Err("a command must follow the time, as in '5.5 press left'".into()),
        ("status", "" | "--json") => Step::Status,
        ("status", _) => return Err("write it as: status".into()),
        ("screenshot", "") => return Err("write it as: screenshot FILE.png".into()),
        ("screenshot", file) => Step::Screenshot(unquoted(file).to_owned()),
        _ => {
            let (words, text) = rest.split_at(text_start(rest).unwrap_or(rest.len()));
            Step::Command(command(&format!("{words}{}", unquoted(text)))?)
        }
    };
    Ok(Some((at, step)))
}

/// Where the free text of a command begins, if the command takes any.
fn text_start(command: &str) -> Option<usize> {
    let (verb, arguments) = split_word(command);
    let text = match verb.to_ascii_lowercase().as_str() {
        "new" | "change-control" | "show-text" | "screenshot" => arguments,
        "set-name" | "set-tag" => split_word(arguments).1,
        "amend" => split_word(split_word(arguments).1).1,
        _ => return None,
    };
    Some(command.len() - text.len())
}

/// A `#` starts a comment. In a name, a tag or a shown text it does so only before a space or the end
/// of the line, so that `Team #1` stays whole. It never does so between quotes.
fn without_comment(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let command = split_word(line).1;
    let start = text_start(command).map(|start| line.len() - command.len() + start);
    let Some(start) = start.filter(|&start| !line[..start].contains('#')) else {
        return line.split('#').next().unwrap_or_default();
    };
    if let Some(length) = quoted_length(&line[start..]) {
        return &line[..start + length];
    }
    let verb = split_word(command).0.to_ascii_lowercase();
    let keeps_hashes = matches!(verb.as_str(), "set-name" | "set-tag" | "amend" | "show-text");
    let starts_comment =
        |&at: &usize| !keeps_hashes || line[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    &line[..comment.unwrap_or(line.len())]
}

/// The length of `text` up to its closing quote, if it is in quotes and only a comment follows.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    let ends_text = |&end: &usize| text[end..].trim_start().chars().next().is_none_or(|next| next == '#');
    text.match_indices(quote).skip(1).map(|(at, _)| at + 1).find(ends_text)
}

fn command(text: &str) -> Result<Command, String> {
    text.parse().map_err(|error| format!("{error}"))
}

/// A line copied from a shell may still have its quotes.
fn unquoted(text: &str) -> &str {
    QUOTES.iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

/// Digits past the microsecond are dropped, as they are from the kernel's stamps.
fn seconds(text: &str) -> Option<Stamp> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if text == "." || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let append = |number: i64, digit: u8| number.saturating_mul(10).saturating_add(i64::from(digit - b'0'));
    let whole = whole.bytes().fold(0, append);
    let micros = fraction.bytes().chain(iter::repeat(b'0')).take(6).fold(0, append);
    (whole <= MAX_SECONDS).then(|| Stamp(whole * 1_000_000 + micros))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_text_keeps_its_hashes_and_loses_its_quotes() {
        for (line, words) in [
            ("0 set-name white Team #1", "set-name white Team #1"),
            ("0 set-name white #1 # the top seed", "set-name white #1"),
            ("0 set-name white Ann #", "set-name white Ann"),
            ("0 set-name white # no name", "set-name white"),
            ("0 set-name black \"Ann Lee\"", "set-name black Ann Lee"),
            ("0 SET-NAME black 'Pat O'Neil' #late", "set-name black Pat O'Neil"),
            ("0 set-name black \"Team # 1\" # a \"comment\"", "set-name black Team # 1"),
            ("0 set-name black Ann \"Rook\" Lee", "set-name black Ann \"Rook\" Lee"),
            ("0 set-tag Event Club Night #3 # the last", "set-tag Event Club Night #3"),
            ("0 set-tag Site \"Town Hall\"", "set-tag Site Town Hall"),
            ("0 amend 2 white 'Team #1'", "amend 2 white Team #1"),
            ("0 show-text \"Round #2\"", "show-text Round #2"),
            ("0 show-text Round #2 # soon", "show-text Round #2"),
            ("0 new \"90'+30\"\" #classical", "new 90'+30\""),
            ("0 new 3+2 #blitz", "new 3+2"),
            ("0 change-control '40/90, 30' # as announced", "change-control 40/90, 30"),
            ("5 press #comment", "press"),
            ("5 press left#comment", "press left"),
        ] {
            let Ok(Some((_, Step::Command(command)))) = parse_line(line) else { panic!("{line}") };
            assert_eq!(command.to_string(), words);
        }
    }

    #[test]
    fn seconds_are_read_to_the_microsecond_and_within_the_limit() {
        for (text, micros) in
            [("5", 5_000_000), (".25", 250_000), ("007.", 7_000_000), ("1.0000019", 1_000_001)]
        {
            assert_eq!(seconds(text), Some(Stamp(micros)), "{text}");
        }
        for text in [".", "-1", "1.2.3", "1000000000", "99999999999999999999"] {
            assert_eq!(seconds(text), None, "{text}");
        }
    }

    #[test]
    fn a_hash_at_the_start_of_a_line_is_a_comment() {
        for line in ["#", "#0 set-name white Ann", "  # show-text hello"] {
            assert_eq!(parse_line(line), Ok(None), "{line}");
        }
    }
}
