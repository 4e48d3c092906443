//! Takes a dead clock off the hall's list, so that orders stop naming it.

use super::{Desk, DeskError, Report};
use crate::clients::hall::event::Game;
use std::sync::Arc;

impl Desk {
    pub(super) async fn forget(self: &Arc<Self>, label: &str) -> Result<Report, DeskError> {
        let _turn = self.turn.lock().await;
        self.refresh().await;
        let clock = self.find_clock(label)?;
        self.check_is_gone(&clock).map_err(|why| DeskError::CannotForget { clock: clock.clone(), why })?;
        let mut report = Report::begin(format!("Forget {clock}"));
        match self.hall.forget(std::slice::from_ref(&clock)).await {
            Ok(()) => report.count_done(),
            Err(error) => report.count_failure(&clock, Some(&clock), error),
        }
        Ok(report)
    }

    fn check_is_gone(&self, clock: &str) -> Result<(), String> {
        if !self.hall.boards.borrow().has_broker {
            Err("the broker cannot be reached; try again when it is back".into())
        } else if self.status_of(clock).is_some() {
            Err("it still answers; switch it off first".into())
        } else if let Some(board) = self.unfinished_board_on(clock) {
            Err(format!("it has the game of board {board}; move that, or enter its result"))
        } else {
            Ok(())
        }
    }

    /// The board of the open round whose game is on this clock, and has no result.
    pub fn unfinished_board_on(&self, clock: &str) -> Option<String> {
        let needs_it = |game: &Game| game.clock() == Some(clock) && game.result().is_none();
        self.round_in_play()?.games.into_iter().find(needs_it).map(|game| game.board)
    }
}
