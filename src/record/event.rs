//! What an entry of a record says happened, and how that is written.

use crate::api::{Command, Names, Player, Toggle};
use crate::clock::active_game::{GameEvent, NewControl, Notation, Repair};
use crate::engine::Action;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Game(GameEvent),
    /// The game is still running. This dates a crash or a power cut.
    Alive,
    /// The daemon was asked to stop.
    Stop,
    /// Another game took this one's place on the clock.
    Close,
    /// A later version wrote these words. The state beside them still counts.
    Unknown(String),
}

/// What some events say beside their words. Each is a key of the entry.
#[derive(Default)]
pub(super) struct Details {
    pub note: Option<String>,
    pub names: Option<Names>,
    pub notation: Option<Notation>,
    pub change_to: Option<Box<NewControl>>,
}

impl Event {
    pub fn action(&self) -> Option<Action> {
        if let Self::Game(GameEvent::Action(action)) = *self { Some(action) } else { None }
    }

    /// Why a restart could not simply carry the game on.
    pub fn note(&self) -> Option<&str> {
        if let Self::Game(GameEvent::Restart { note }) = self { note.as_deref() } else { None }
    }

    /// Whether the engine's state is recorded with it.
    pub(super) fn has_state(&self) -> bool {
        use GameEvent::{Action, BroughtBack, Repair, Restart, Zero};
        matches!(self, Self::Game(Action(_) | Repair(_) | Zero | Restart { .. } | BroughtBack))
    }

    pub(super) fn details(&self) -> Details {
        let mut details = Details { note: self.note().map(str::to_owned), ..Details::default() };
        if let Self::Game(GameEvent::Names(names)) = self {
            details.names = Some(names.clone());
        }
        if let Self::Game(GameEvent::Notation(notation)) = self {
            details.notation = Some(notation.clone());
        }
        if let Self::Game(GameEvent::Repair(Repair::ChangeControl(new))) = self {
            details.change_to = Some(new.clone());
        }
        details
    }

    pub(super) fn read(words: &str, details: Details) -> Self {
        let game_event = match words {
            "alive" => return Self::Alive,
            "stop" => return Self::Stop,
            "close" => return Self::Close,
            "reopen" => Some(GameEvent::BroughtBack),
            "clear-result" => Some(GameEvent::Repair(Repair::ClearResult)),
            "zero" => Some(GameEvent::Zero),
            "restart" => Some(GameEvent::Restart { note: details.note }),
            "names" => details.names.map(GameEvent::Names),
            "notation" => details.notation.map(GameEvent::Notation),
            "lever-presses on" => Some(GameEvent::LeverPresses(true)),
            "lever-presses off" => Some(GameEvent::LeverPresses(false)),
            _ if details.change_to.is_some() => {
                details.change_to.map(Repair::ChangeControl).map(GameEvent::Repair)
            }
            _ => match words.strip_prefix("together ") {
                Some(count) => count.parse().ok().map(GameEvent::Together),
                None => words.parse().ok().and_then(event_of_command),
            },
        };
        game_event.map_or_else(|| Self::Unknown(words.to_owned()), Self::Game)
    }
}

/// An event that is one command is written in that command's words.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alive => f.write_str("alive"),
            Self::Stop => f.write_str("stop"),
            Self::Close => f.write_str("close"),
            Self::Game(GameEvent::BroughtBack) => f.write_str("reopen"),
            Self::Game(GameEvent::Together(count)) => write!(f, "together {count}"),
            Self::Game(GameEvent::Repair(repair)) => write_repair(f, repair),
            Self::Unknown(words) => f.write_str(words),
            Self::Game(GameEvent::Zero) => f.write_str("zero"),
            Self::Game(GameEvent::Restart { .. }) => f.write_str("restart"),
            Self::Game(GameEvent::Names(_)) => f.write_str("names"),
            Self::Game(GameEvent::Notation(_)) => f.write_str("notation"),
            Self::Game(GameEvent::LeverPresses(true)) => f.write_str("lever-presses on"),
            Self::Game(GameEvent::LeverPresses(false)) => f.write_str("lever-presses off"),
            Self::Game(GameEvent::Action(action)) => Command::from(*action).fmt(f),
            Self::Game(GameEvent::Tag { name, value }) => {
                Command::SetTag(name.clone(), value.clone().unwrap_or_default()).fmt(f)
            }
            Self::Game(GameEvent::Kind(kind)) => Command::SetGame(*kind).fmt(f),
            Self::Game(GameEvent::Sound(on)) => Command::Set(Toggle::Sound, *on).fmt(f),
            Self::Game(GameEvent::WhiteFixed(side)) => Command::FixWhite(*side).fmt(f),
        }
    }
}

fn write_repair(f: &mut fmt::Formatter<'_>, repair: &Repair) -> fmt::Result {
    let command = match *repair {
        Repair::TakeBack => Command::TakeBack,
        Repair::Revert => Command::Revert,
        Repair::IllegalMove(side) => Command::IllegalMove(Player::At(side)),
        Repair::SetIllegal(side, count) => Command::SetIllegal(Player::At(side), count),
        Repair::ChangeControl(ref new) => Command::ChangeControl(new.control.to_string()),
        Repair::SwapColours => Command::SwapColours,
        Repair::AddTimeToBoth(time) => Command::AddTimeToBoth(time),
        Repair::QuickplayBonus => Command::QuickplayBonus,
        Repair::NextGame(won) => {
            Command::NextGame(won.map(|(side, _)| Player::At(side)), won.map(|(_, points)| points))
        }
        Repair::CarriedOver => Command::CarriedOver,
        Repair::Reopen(id) => Command::Reopen(id),
        Repair::ClearResult => return f.write_str("clear-result"),
    };
    write!(f, "{command}")
}

/// A record names sides by their place, so that an entry means the same whoever is White.
fn event_of_command(command: Command) -> Option<GameEvent> {
    let place = |player| if let Player::At(side) = player { Some(side) } else { None };
    let repair = |repair| Some(GameEvent::Repair(repair));
    let action = match command {
        Command::TakeBack => return repair(Repair::TakeBack),
        Command::Revert => return repair(Repair::Revert),
        Command::IllegalMove(player) => return repair(Repair::IllegalMove(place(player)?)),
        Command::SetIllegal(player, count) => return repair(Repair::SetIllegal(place(player)?, count)),
        Command::CarriedOver => return repair(Repair::CarriedOver),
        Command::SwapColours => return repair(Repair::SwapColours),
        Command::AddTimeToBoth(time) => return repair(Repair::AddTimeToBoth(time)),
        Command::QuickplayBonus => return repair(Repair::QuickplayBonus),
        Command::NextGame(None, _) => return repair(Repair::NextGame(None)),
        Command::NextGame(Some(player), points) => {
            return repair(Repair::NextGame(Some((place(player)?, points?))));
        }
        Command::SetGame(kind) => return Some(GameEvent::Kind(kind)),
        Command::SetTag(name, value) => {
            return Some(GameEvent::Tag { name, value: Some(value).filter(|value| !value.is_empty()) });
        }
        Command::Reopen(id) => return repair(Repair::Reopen(id)),
        Command::Set(Toggle::Sound, on) => return Some(GameEvent::Sound(on)),
        Command::FixWhite(side) => return Some(GameEvent::WhiteFixed(side)),
        Command::Start => Action::Start,
        Command::Pause => Action::Pause,
        Command::Resume => Action::Resume,
        Command::Press(player) => Action::Press(place(player?)?),
        Command::White(side) => Action::SetWhite(side),
        Command::SetTime(player, time) => Action::SetTime(place(player)?, time),
        Command::AddTime(player, time) => Action::AddTime(place(player)?, time),
        Command::SetMoves(player, moves) => Action::SetMoves(place(player)?, moves),
        Command::SetPeriod(player, period) => Action::SetPeriod(place(player)?, period),
        Command::SetOvertime(player, count) => Action::SetOvertime(place(player)?, count),
        Command::SetTurn(player) => Action::SetTurn(place(player)?),
        Command::Undo => Action::Undo,
        Command::Reload => Action::Reload,
        Command::Finish(outcome) => Action::Finish(outcome),
        Command::Set(Toggle::Freeze, on) => Action::SetFreeze(on),
        Command::Set(Toggle::ForcedCounter, on) => Action::SetForcedCounter(on),
        // These are recorded as other events, or are no part of a game.
        Command::New(_)
        | Command::Reset
        | Command::Rematch
        | Command::ChangeControl(_)
        | Command::Set(Toggle::Lock, _)
        | Command::Key(..)
        | Command::Lever(_)
        | Command::SetName(..)
        | Command::ShowText(_)
        | Command::Beep(_)
        | Command::SetAndRun(_)
        | Command::Toggle
        | Command::PressMove(_)
        | Command::Amend(..)
        | Command::SetBoardHealth(_)
        | Command::SetBoard(..) => return None,
    };
    Some(GameEvent::Action(action))
}
