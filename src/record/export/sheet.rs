//! Many games as one CSV for a spreadsheet. Each row is a move, with the facts of its game in front.

use super::history::Ply;
use super::{History, Style, seconds};
use crate::api::one_line;
use crate::engine::Outcome;

/// Without the byte order mark, Excel garbles every name that has an accent.
pub const HEADING: &str = "\u{feff}id,date,event,site,round,board,white,black,white_elo,black_elo,other_tags,\
    game,control,result,winner,move,colour,notation,used_s,remaining_s\n";
const TAGS_WITH_A_COLUMN: [&str; 6] = ["Event", "Site", "Round", "Board", "WhiteElo", "BlackElo"];

/// A game without moves has one row all the same.
pub fn rows(history: &History, style: &Style) -> String {
    let game = game_cells(history, style);
    let mut moves = move_cells(history);
    if moves.is_empty() {
        moves.push(Default::default());
    }
    lines(moves.iter().map(|made| game.iter().chain(made)))
}

/// Writes rows that all have the same number of cells.
pub fn lines(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<[u8]>>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are of one length, and go to memory");
    }
    let bytes = writer.into_inner().expect("the rows go to memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn game_cells(history: &History, style: &Style) -> [String; 15] {
    let info = &history.header.info;
    let date = history.local_date(&style.zone).map(|date| date.strftime("%Y-%m-%d %H:%M").to_string());
    let [event, site, round, board, white_elo, black_elo] =
        TAGS_WITH_A_COLUMN.map(|name| as_text(history.tag(name).unwrap_or_default()));
    let other_tags = history.tags().iter().filter(|(name, _)| !TAGS_WITH_A_COLUMN.contains(&name.as_str()));
    let other_tags: Vec<String> = other_tags.map(|(name, value)| format!("{name}: {value}")).collect();
    let result = history.result().unwrap_or(Outcome::Unknown);
    // A spreadsheet may take the result 1-0 for a date, so it is given in a word too.
    let winner = match result {
        Outcome::WhiteWins => "white",
        Outcome::BlackWins => "black",
        Outcome::Draw => "draw",
        Outcome::Unknown => "",
    };
    [
        info.id.to_string(),
        date.unwrap_or_default(),
        event,
        site,
        round,
        board,
        as_text(&info.names.white),
        as_text(&info.names.black),
        white_elo,
        black_elo,
        as_text(&other_tags.join("; ")),
        history.kind().name().to_owned(),
        as_text(&history.control_text()),
        result.to_string(),
        winner.to_owned(),
    ]
}

/// The board's moves, and then the presses that came after the last of them.
fn move_cells(history: &History) -> Vec<[String; 5]> {
    let cells = |number: String, colour: &str, san: &str, press: Option<&Ply>| {
        let used = press.map(|ply| seconds(ply.used)).unwrap_or_default();
        let remaining = press.map(|ply| seconds(ply.remaining)).unwrap_or_default();
        [number, colour.to_owned(), as_text(san), used, remaining]
    };
    let mut rows = Vec::new();
    for (index, made) in history.moves().into_iter().enumerate() {
        let turn = history.turn(index);
        rows.extend(made.san.map(|san| cells(turn.number.to_string(), turn.colour(), san, made.press)));
    }
    let unpaired = history.presses.iter().flatten().max().map_or(history.starting_presses(), |last| last + 1);
    for ply in &history.plies[unpaired..] {
        rows.push(cells(ply.number.to_string(), history.colour(ply.side), "", Some(ply)));
    }
    rows
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
pub fn as_text(text: &str) -> String {
    let text = one_line(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
