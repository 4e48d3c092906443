//! The PC-controlled option, in which a program sets the times and says whose runs.

use super::{ActiveGame, GameEvent};
use crate::api::{BoardCondition, Cause, CommandError, SetAndRun};
use crate::clock::options::PC_CONTROLLED;
use crate::engine::{Action, Phase, Side, Sides};

impl ActiveGame {
    pub(super) fn set_and_run(&mut self, wanted: SetAndRun, cause: Cause) -> Result<(), CommandError> {
        if !self.is_pc_controlled() {
            let problem =
                format!("a program may run the clock only in option {PC_CONTROLLED}; choose that first");
            return Err(CommandError::Refused(problem));
        }
        // The times come before a press, so that a move is recorded with the bonus that the program gave it.
        let mut actions = Vec::from_iter((self.phase() == Phase::Running).then_some(Action::Pause));
        actions.extend(Side::BOTH.map(|side| Action::SetTime(side, wanted.times[side])));
        if let Some(side) = wanted.running {
            actions.extend(self.actions_that_run(side));
        }
        // The actions are tried first, so that a refusal changes nothing.
        self.would_change(&actions)?;
        if wanted.lever_presses != self.info().lever_presses {
            self.happen(GameEvent::LeverPresses(wanted.lever_presses), cause)?;
        }
        // A press is a step of its own, as it is in any other game.
        let corrections = actions.iter().take_while(|action| !matches!(action, Action::Press(_))).count();
        self.happen(GameEvent::Together(corrections as u32), cause)?;
        actions.into_iter().try_for_each(|action| self.act(action, cause))
    }

    /// A program never presses. It has finished one side's move when it runs the other side.
    fn actions_that_run(&self, side: Side) -> Vec<Action> {
        let is_ready = self.phase() == Phase::Ready;
        let mut actions = vec![if is_ready { Action::Start } else { Action::Resume }];
        // picochess starts the clock only after the first move. Without a board, nothing shows such a move.
        let may_have_moved = !is_ready || self.game().board().condition == BoardCondition::InStep;
        if side != self.reading().turn && may_have_moved {
            actions.push(Action::Press(side.other()));
        } else if side != self.reading().turn {
            actions.extend([Action::Pause, Action::SetTurn(side), Action::Resume]);
        }
        if let Some(counts) = self.counts_after_take_back(side) {
            actions.extend(Side::BOTH.map(|side| Action::SetMoves(side, counts[side])));
        }
        actions
    }

    /// Returns each side's moves on the board, if some that the clock has counted were taken back there.
    fn counts_after_take_back(&self, to_move: Side) -> Option<Sides<u32>> {
        let board = self.game().board();
        let plies = board.moves.len() as u32;
        let agrees = board.condition == BoardCondition::InStep && self.to_move_on_board() == to_move;
        let count = |side| if side == to_move { plies / 2 } else { plies.div_ceil(2) };
        (agrees && self.presses() > plies).then(|| Sides::from_fn(count))
    }

    /// After a mate a program runs neither side, so the board must finish that move.
    pub(super) fn count_last_move(&mut self, cause: Cause) -> Result<(), CommandError> {
        let board = self.game().board();
        let mover = self.reading().turn;
        let is_uncounted = board.result.is_some()
            && board.moves.len() as u32 == self.presses() + 1
            && mover != self.to_move_on_board();
        if !is_uncounted || !self.is_pc_controlled() || self.info().lever_presses {
            return Ok(());
        }
        let actions = match self.phase() {
            Phase::Running => vec![Action::Press(mover)],
            Phase::Paused => vec![Action::Resume, Action::Press(mover), Action::Pause],
            Phase::Ready | Phase::Over => Vec::new(),
        };
        actions.into_iter().try_for_each(|action| self.act(action, cause))
    }

    fn to_move_on_board(&self) -> Side {
        let opener = self.game().opening_side();
        if self.game().board().moves.len().is_multiple_of(2) { opener } else { opener.other() }
    }

    pub(super) fn presses(&self) -> u32 {
        let sides = self.reading().sides;
        sides.left.moves + sides.right.moves
    }
}
