//! The three ways back through a game's history: revert, take-back and undo.

use super::history::{Step, Terms};
use super::{Changed, FullGame, PressChange};
use crate::clock::active_game::{GameEvent, Repair};
use crate::engine::{Action, Micros, Phase, Refusal, State};

impl FullGame {
    /// Undoes the last action. Time that has run since stays used if it was in the same move.
    pub(super) fn revert(&mut self, changed: &mut Changed) {
        let Some(place) = self.history.last_action() else { return };
        let now = self.engine.state();
        let terms = self.terms_at(place);
        let undone = self.history.steps.split_off(place);
        let first = &undone[0];
        let landing = undone[undone.len() - 1].after;
        self.go_back(first.before, terms);
        if first.before.phase() == Phase::Ready {
            // Choosing White's side is no step, so the present choice stands.
            let _ = self.engine.apply(now.stamp(), Action::SetWhite(now.white()));
        }
        let was_started_since = landing.phase == Phase::Ready && now.phase() != Phase::Ready;
        let is_the_same_move = first.presser().is_none()
            && landing.turn == first.before.turn()
            && landing.elapsed == first.before.elapsed();
        let run_since = now.elapsed() - landing.elapsed;
        if is_the_same_move && (run_since > Micros::ZERO || was_started_since) {
            self.engine.run_again(run_since);
        }
        self.put_in_words(first, "the undoing of ", changed);
        if first.presser().is_some() {
            changed.press = PressChange::Reverted;
        } else if first.took_back_a_press {
            changed.press = PressChange::Restored;
        }
    }

    /// Goes back to just before the last press, and does again all that was done since.
    pub(super) fn take_back(&mut self, changed: &mut Changed) {
        self.rewind_last_press(changed, |_| true);
    }

    /// As a take-back, but corrections to the times are dropped, and the toggles stay as they are now.
    pub(super) fn undo(&mut self, changed: &mut Changed) -> Result<(), Refusal> {
        if self.last_press().is_none() {
            return Err(Refusal::NotApplicable("there is no press to undo"));
        }
        let before = self.reading();
        self.rewind_last_press(changed, |step| step.outlasts_undo() && !step.event.is_toggle());
        self.engine.apply(before.at, Action::SetForcedCounter(before.forced_counter))?;
        self.engine.apply(before.at, Action::SetFreeze(before.freeze))?;
        self.announce_differences(&before, changed);
        Ok(())
    }

    fn rewind_last_press(&mut self, changed: &mut Changed, is_done_again: impl Fn(&Step) -> bool) {
        let Some((press, _)) = self.history.last_press() else { return };
        let later = self.history.standing().take_while(|&(place, _)| place > press);
        let to_do_again: Vec<Step> =
            later.map(|(_, step)| step).filter(|step| is_done_again(step)).cloned().collect();
        self.go_back(self.history.steps[press].before, self.terms_at(press));
        for step in to_do_again.iter().rev() {
            self.do_again(step);
        }
        changed.press = PressChange::TakenBack;
    }

    /// The terms before this step, unless they are still the same.
    fn terms_at(&self, place: usize) -> Option<Terms> {
        self.history.steps.range(place..).find_map(|step| step.terms_before.as_deref().cloned())
    }

    fn go_back(&mut self, state: State, terms: Option<Terms>) {
        let Some(Terms { control, info }) = terms else { return self.engine.go_back(state, None) };
        self.control_text = control.to_string();
        self.engine.go_back(state, Some(control));
        self.info.take_terms_of(info);
    }

    /// What was done for the side to move is done for the same side, whoever is to move now.
    fn do_again(&mut self, step: &Step) {
        let now = self.engine.state().stamp();
        let mover = step.before.turn();
        // The engine refuses only to correct an overtime that the side has not reached yet.
        match &step.event {
            // The game goes on from the press, so it has no result. The turn goes back to who pressed.
            GameEvent::Action(Action::Finish(_) | Action::SetTurn(_) | Action::Undo) => {}
            GameEvent::Action(Action::Reload) => {
                let _ = self.engine.reload_side(mover);
            }
            // The corrected count included the presses that are now taken back.
            GameEvent::Action(Action::SetMoves(side, moves)) => {
                let taken_back = step.before.moves(*side).saturating_sub(self.engine.state().moves(*side));
                let _ = self.engine.apply(now, Action::SetMoves(*side, moves.saturating_sub(taken_back)));
            }
            GameEvent::Action(action) => {
                let _ = self.engine.apply(now, *action);
            }
            GameEvent::Names(names) => self.info.names = names.clone(),
            GameEvent::Kind(kind) => self.info.kind = *kind,
            // The points stand, but the move that is taken back has had its delay.
            GameEvent::Repair(Repair::NextGame(Some((winner, points)))) => self.score_game(*winner, *points),
            GameEvent::Repair(Repair::IllegalMove(side)) => self.penalise(*side),
            GameEvent::Repair(Repair::SetIllegal(side, count)) => self.info.illegal_moves[*side] = *count,
            GameEvent::Repair(Repair::ChangeControl(new)) => self.change_control(new),
            GameEvent::Repair(Repair::SwapColours) => self.swap_colours(),
            GameEvent::Repair(Repair::AddTimeToBoth(time)) => {
                let _ = self.add_time_to_both(*time);
            }
            GameEvent::Repair(Repair::QuickplayBonus) => self.give_quickplay_bonus(mover),
            GameEvent::Repair(
                Repair::TakeBack
                | Repair::Revert
                | Repair::Reopen(_)
                | Repair::ClearResult
                | Repair::CarriedOver
                | Repair::NextGame(None),
            )
            | GameEvent::Together(_)
            | GameEvent::Zero
            | GameEvent::Sound(_)
            | GameEvent::WhiteFixed(_)
            | GameEvent::Notation(_)
            | GameEvent::Tag { .. }
            | GameEvent::LeverPresses(_)
            | GameEvent::Restart { .. }
            | GameEvent::BroughtBack => {}
        }
    }
}
