//! Why the desk did nothing.

use crate::api::CommandError;
use crate::clients::hall::boards::FindError;
use crate::clients::hall::event::{EventError, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum DeskError {
    #[error("there is no round yet; open one with its pairings")]
    NoRound,
    #[error(transparent)]
    Event(EventError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Control(#[from] CommandError),
    #[error("a round needs a time control; give one, such as 90+30")]
    NoControl,
    #[error(
        "round {round} is under way, with no result on {boards}; enter what is missing, \
         or run 'flagfall hall close --unfinished' to close it anyway"
    )]
    NotTheSameRound { round: u32, boards: String },
    #[error("every game of round {0} has a result; send the next pairings, or close the round")]
    AllResultsIn(u32),
    #[error("name the boards; the whole hall has an order of its own")]
    NoBoards,
    #[error("{0:?}: {1}")]
    NoSuchClock(String, FindError),
    #[error("board {board} cannot move: {why}")]
    CannotMove { board: String, why: String },
    #[error("{clock} cannot be forgotten: {why}")]
    CannotForget { clock: String, why: String },
    #[error(
        "this is no round on Lichess; use an address such as https://lichess.org/broadcast/club/round-1/Ab3dEf7h"
    )]
    BadBroadcast,
    #[error("the event could not be changed; look at the log")]
    Crashed,
}

impl DeskError {
    pub fn is_of_missing_results(&self) -> bool {
        matches!(self, Self::Event(EventError::Unfinished { .. }))
    }
}

impl From<EventError> for DeskError {
    fn from(error: EventError) -> Self {
        if matches!(error, EventError::NoRound) { Self::NoRound } else { Self::Event(error) }
    }
}
