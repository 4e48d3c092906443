//! What can happen to one game.

use super::Notation;
use crate::api::{GameKind, Names};
use crate::engine::{Action, Control, Micros, Side};
use serde::{Deserialize, Serialize};

/// Something that happens to a game. Each is one entry of its record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameEvent {
    /// One of the engine's own actions.
    Action(Action),
    Repair(Repair),
    /// This many events follow, which are one correction.
    Together(u32),
    /// Time passed, and a side reached zero.
    Zero,
    Sound(bool),
    WhiteFixed(Side),
    Names(Names),
    /// A tag is set, or with no value taken away.
    Tag {
        name: String,
        value: Option<String>,
    },
    Kind(GameKind),
    /// A board's moves changed.
    Notation(Notation),
    /// The program that runs the clock said whether the lever ends a turn.
    LeverPresses(bool),
    /// The daemon took the game up again. The note says why it could not simply carry on.
    Restart {
        note: Option<String>,
    },
    /// The game is on the clock again, because what replaced it was undone.
    BroughtBack,
}

/// What an arbiter can do to a game beyond the engine's own actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repair {
    TakeBack,
    Revert,
    IllegalMove(Side),
    /// The count of a side's illegal moves is corrected, with no penalty.
    SetIllegal(Side, u32),
    ChangeControl(Box<NewControl>),
    SwapColours,
    AddTimeToBoth(Micros),
    QuickplayBonus,
    /// The game with this id takes another's place on the clock, and loses its result.
    Reopen(u64),
    /// The game now stands as it did on another clock, so what set it up cannot be undone.
    CarriedOver,
    /// The game on the clock loses its result.
    ClearResult,
    /// A game of a backgammon match ends, with its winner and points if they are given.
    NextGame(Option<(Side, u32)>),
}

/// A control that a game changes to, with what the config made of it. The serde form is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewControl {
    pub control: Control,
    pub option: Option<u8>,
    pub by_side: bool,
    pub freeze: bool,
    pub forced_counter: bool,
}

impl GameEvent {
    /// Whether this only chooses sides, rules or tags. That does not yet make a game worth a record.
    pub(super) fn is_setting_up(&self) -> bool {
        matches!(self, Self::Action(Action::SetWhite(_)) | Self::Kind(_) | Self::Tag { .. })
            || self.is_toggle()
    }

    pub(super) fn is_toggle(&self) -> bool {
        matches!(self, Self::Action(Action::SetFreeze(_) | Action::SetForcedCounter(_)) | Self::Sound(_))
    }

    /// Whether somebody acts on the times. That settles whatever a restart had to say.
    pub(super) fn is_an_act(&self) -> bool {
        matches!(self, Self::Action(_) | Self::Repair(_) | Self::Together(_)) && !self.is_return()
    }

    /// Whether the game's time must have run up to the event before it happens.
    pub(super) fn happens_in_game_time(&self) -> bool {
        self.is_an_act() || *self == Self::Zero
    }

    /// Whether the game arrives from another process or another time, so that its stamps may not fit.
    pub fn is_return(&self) -> bool {
        matches!(self, Self::Restart { .. } | Self::BroughtBack | Self::Repair(Repair::Reopen(_)))
    }
}
