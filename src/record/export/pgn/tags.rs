//! The tags at the head of a game's PGN.

use crate::api::{GameKind, one_line};
use crate::engine::{Colour, Control, Ending, Micros, Outcome, PerMove, Period};
use crate::record::export::{History, seconds};
use jiff::tz::TimeZone;
use std::fmt;

const UNKNOWN: &str = "?";

/// Owns a game's tags, in the order in which they are written. No name occurs twice.
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The standard's seven tags come first, then the clock's own, then the arbiter's others.
    pub fn of(history: &History, zone: &TimeZone) -> Self {
        let info = &history.header.info;
        let standard_control = time_control(&history.header.control).filter(|_| !history.is_pc_controlled());
        let date = history.local_date(zone).map(|date| date.strftime("%Y.%m.%d").to_string());
        let mut tags = Self(Vec::new());
        tags.set("Event", history.tag("Event").unwrap_or(UNKNOWN));
        tags.set("Site", history.tag("Site").unwrap_or(UNKNOWN));
        tags.set("Date", date.as_deref().unwrap_or("????.??.??"));
        tags.set("Round", history.tag("Round").unwrap_or(UNKNOWN));
        for (colour, name) in [("White", &info.names.white), ("Black", &info.names.black)] {
            tags.set(colour, if name.is_empty() { UNKNOWN } else { name });
        }
        tags.set("Result", history.result().unwrap_or(Outcome::Unknown));
        tags.set("TimeControl", standard_control.as_deref().unwrap_or(UNKNOWN));
        tags.set("FlagfallControl", history.control_text());
        if history.kind() != GameKind::Chess {
            tags.set("FlagfallGame", history.kind().name());
        }
        if history.ended_on_time() {
            tags.set("Termination", "time forfeit");
        }
        if let Some(start) = &history.start_position {
            if start.is_chess960() {
                tags.set("Variant", "Chess960");
            }
            tags.set("SetUp", "1");
            tags.set("FEN", start.fen());
        }
        for (name, value) in history.tags() {
            // The arbiter's FEN is not written where the moves began from another position.
            if name != "FEN" && tags.0.iter().all(|(written, _)| written != name) {
                tags.set(name, value);
            }
        }
        tags
    }

    /// Changes a tag in its place, or adds it at the end.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        match self.0.iter_mut().find(|(written, _)| written == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, value)| out.write_str(&tag(name, value)))
    }
}

/// One tag's line.
pub fn tag(name: &str, value: &str) -> String {
    let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

/// As much as the standard tag can say. Some readers drop all clock times if they cannot parse it,
/// so delays and overtimes are left to our own tag.
fn time_control(control: &Control) -> Option<String> {
    let schedule = control.schedule(Colour::White);
    let whole = |time: Micros| Some(seconds(time)).filter(|text| !text.contains('.'));
    let field = |period: &Period| {
        let moves = period.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
        if let PerMove::Bonus(bonus) | PerMove::CappedBonus { bonus, .. } = period.per_move {
            return Some(format!("{moves}{}+{}", whole(period.time)?, whole(bonus)?));
        }
        Some(format!("{moves}{}", whole(period.time).filter(|time| time != "0")?))
    };
    if control.has_odds() || schedule.ending == Ending::Gong {
        return None;
    }
    if schedule.ending == Ending::Hourglass {
        return Some(format!("*{}", whole(schedule.periods[0].time * 2)?));
    }
    Some(schedule.periods.iter().map(field).collect::<Option<Vec<_>>>()?.join(":"))
}
