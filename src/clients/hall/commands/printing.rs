//! What `flagfall hall` prints: the list of boards, each clock's answer, and the desk's reports.

use crate::api::{GameKind, Status, one_line};
use crate::clients::hall::boards::{Alert, Board, Boards};
use crate::clients::hall::controller::Answer;
use crate::clients::hall::desk::{Failed, Report};
use crate::engine::{Micros, Side, Stamp};
use crate::system::{Failure, monotonic};
use std::io::{Write, stdout};

const SECOND: Micros = Micros::seconds(1);

/// The boards that need the arbiter come first. If `only` names no clocks, all are listed.
pub fn print_boards(boards: &Boards, only: &[String], as_json: bool) -> Result<(), Failure> {
    let now = monotonic::now();
    let mut boards = boards.in_order();
    boards.retain(|(name, _)| only.is_empty() || only.iter().any(|wanted| wanted == name));
    boards.sort_by_key(|(_, board)| board.alert(now));
    for (name, board) in boards {
        let line = if as_json { board.to_json(name, now).to_string() } else { in_one_line(name, board, now) };
        writeln!(stdout(), "{line}")?;
    }
    Ok(())
}

fn in_one_line(name: &str, board: &Board, now: Stamp) -> String {
    let alert = match board.alert(now) {
        Alert::Flag => "FLAG",
        Alert::Duplicate => "DUPLICATE",
        Alert::Silent => "SILENT",
        Alert::Arbiter => "ARBITER",
        Alert::TimeTrouble => "time trouble",
        Alert::Lever => "wrong lever",
        Alert::None => "",
    };
    let Some(status) = board.status() else { return format!("{name:12} {alert}") };
    let white = time_of(status, status.white, board.its_time(now));
    let black = time_of(status, status.white.other(), board.its_time(now));
    let state = match status.result {
        Some(result) => {
            status.game.result_sign(result).map_or(status.game.result_words(result), String::from)
        }
        None => status.state.name().to_owned(),
    };
    let players = one_line(&format!("{} - {}", status.names.white, status.names.black));
    let players = players.trim_matches([' ', '-']);
    let reason = status.alert.as_ref().map(|alert| format!("  {}", one_line(alert))).unwrap_or_default();
    format!("{name:12} {alert:12} {state:8} {white:>8} {black:>8}  {players}{reason}")
}

/// A side's time. Outside chess, the periods or stones left of an overtime follow it in brackets.
fn time_of(status: &Status, side: Side, now: Stamp) -> String {
    let own = &status.sides[side];
    let in_seconds = |time: Micros| SECOND * time.ceil_units(SECOND);
    let remaining = status.remaining_at(side, now);
    if let Some(period) = own.byoyomi_us.filter(|&period| period > 0).map(Micros) {
        if !status.shows_byoyomi_period {
            return in_seconds(remaining).to_string();
        }
        let periods = remaining.ceil_units(period);
        return format!("{}({periods})", in_seconds(remaining - period * (periods - 1).max(0)));
    }
    // Count-up's minutes can be read from the time itself.
    match own.overtime.filter(|_| status.game != GameKind::Chess && remaining > Micros::ZERO) {
        Some(count) => format!("{}({count})", in_seconds(remaining)),
        None => in_seconds(remaining).to_string(),
    }
}

/// Fails if any clock did not confirm. Scripts read the clocks' lines, so the summary goes to standard error.
pub fn print_answers(heading: &str, answers: &[Answer]) -> Result<(), Failure> {
    for Answer { name, error, .. } in answers {
        let verdict = error.as_ref().map_or("confirmed".into(), |error| format!("NOT DONE: {error}"));
        print_line(&format!("{name:12} {verdict}"))?;
    }
    let failed: Vec<&str> =
        answers.iter().filter(|answer| answer.error.is_some()).map(|answer| &*answer.name).collect();
    let asked = answers.len();
    if !failed.is_empty() {
        let mut summary =
            format!("{heading}: {} of {asked} did not confirm: {}", failed.len(), failed.join(", "));
        let already = answers.iter().filter(|answer| answer.already).count();
        if already > 0 {
            summary += &format!(". On {already} of them nothing had to change");
        }
        return Err(one_line(&summary).into());
    }
    print_note(&format!("{heading}: {asked} of {asked} confirmed."));
    Ok(())
}

/// Fails if any board did not obey, or the desk has a problem.
pub fn print_report(
    Report { order, time, asked, done, already, failed, problem }: &Report,
) -> Result<(), Failure> {
    for Failed { board, error, .. } in failed {
        print_line(&format!("{board:12} NOT DONE: {error}"))?;
    }
    let boards: Vec<&str> = failed.iter().map(|failed| &*failed.board).collect();
    let parts = [
        (*asked == 0 && problem.is_none()).then(|| "done.".to_owned()),
        (*asked > 0).then(|| format!("{} of {asked} confirmed.", done + already)),
        (*already > 0).then(|| format!("Nothing had to change on {already}.")),
        (!boards.is_empty()).then(|| format!("Not done: {}.", boards.join(", "))),
        problem.clone(),
    ];
    let summary = format!("{order} at {time}: {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" "));
    if failed.is_empty() && problem.is_none() { print_line(&summary) } else { Err(one_line(&summary).into()) }
}

pub fn print_line(line: &str) -> Result<(), Failure> {
    Ok(writeln!(stdout(), "{}", one_line(line))?)
}

pub fn print_note(note: &str) {
    eprintln!("{}", one_line(note));
}
