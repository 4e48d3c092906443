//! When each of the arbiter's repairs is allowed, and what it does to a game.

use super::{Changed, FullGame};
use crate::api::GameKind;
use crate::clock::active_game::{NewControl, Repair};
use crate::engine::{Action, Colour, Ending, Flag, Micros, Notice, Phase, Reading, Refusal, Side};

impl FullGame {
    /// Whether a repair can be made. One that pauses by itself is allowed while the clock runs.
    pub fn check(&self, repair: &Repair) -> Result<(), Refusal> {
        let refuse_if = |holds: bool, why| if holds { Err(Refusal::NotApplicable(why)) } else { Ok(()) };
        match repair {
            Repair::TakeBack => refuse_if(self.last_press().is_none(), "there is no press to take back"),
            Repair::Revert => refuse_if(self.history.last_action().is_none(), "there is nothing to undo"),
            Repair::IllegalMove(_) | Repair::SetIllegal(..) | Repair::CarriedOver => {
                self.check_is_under_way("the game has not started; start it first")
            }
            Repair::ChangeControl(_) => {
                self.check_is_under_way("the game has not started; set up a new game with that control")?;
                self.check_is_stopped()
            }
            Repair::SwapColours => {
                self.check_is_under_way("the game has not started; just say where White sits")?;
                self.check_is_stopped()?;
                let is_gong = self.engine.control().schedule(Colour::White).ending == Ending::Gong;
                refuse_if(is_gong, "a gong always begins on the left")
            }
            Repair::NextGame(_) => {
                refuse_if(!self.is_a_match(), "only a backgammon match has a next game; ask for a rematch")?;
                self.check_is_under_way("the match has not started; start it first")?;
                refuse_if(
                    self.engine.phase() == Phase::Over,
                    "a flag has ended the match; add time to play on",
                )?;
                refuse_if(
                    self.match_winner().is_some(),
                    "the match has been won; revert if the score is wrong",
                )
            }
            Repair::QuickplayBonus => {
                refuse_if(self.info.kind != GameKind::Chess, "Guidelines III.4 are for chess alone")?;
                self.check_is_under_way("the game has not started; start it first")?;
                refuse_if(
                    !self.engine.is_in_quickplay_finish(),
                    "Guidelines III.4 need both sides in a last period without a bonus, and no fallen flag",
                )
            }
            Repair::ClearResult => refuse_if(
                self.engine.state().outcome().is_none(),
                "that game is on the clock already, and has no result; to play on after a flag, add time",
            ),
            Repair::AddTimeToBoth(_) | Repair::Reopen(_) => Ok(()),
        }
    }

    fn check_is_under_way(&self, if_not_started: &'static str) -> Result<(), Refusal> {
        if self.engine.phase() == Phase::Ready {
            Err(Refusal::WrongState(if_not_started))
        } else if self.engine.state().outcome().is_some() {
            Err(Refusal::WrongState("the game has a result; revert that first, or reopen the game"))
        } else {
            Ok(())
        }
    }

    fn check_is_stopped(&self) -> Result<(), Refusal> {
        if self.engine.phase() == Phase::Running {
            return Err(Refusal::WrongState("the clock is running; pause it first"));
        }
        Ok(())
    }

    pub(super) fn repair(&mut self, repair: &Repair, changed: &mut Changed) -> Result<(), Refusal> {
        self.check(repair)?;
        let before = self.reading();
        match repair {
            Repair::TakeBack => self.take_back(changed),
            Repair::Revert => self.revert(changed),
            Repair::IllegalMove(side) => {
                if self.last_press() == Some(*side) {
                    self.take_back(changed);
                }
                self.penalise(*side);
            }
            Repair::SetIllegal(side, count) => self.info.illegal_moves[*side] = *count,
            Repair::ChangeControl(new) => self.change_control(new),
            Repair::SwapColours => self.swap_colours(),
            Repair::AddTimeToBoth(time) => self.add_time_to_both(*time)?,
            Repair::QuickplayBonus => self.give_quickplay_bonus(before.turn),
            Repair::NextGame(won) => self.next_game(*won),
            Repair::Reopen(_) | Repair::ClearResult => self.engine.clear_result(),
            // It is only a step of the history.
            Repair::CarriedOver => {}
        }
        self.announce_differences(&before, changed);
        Ok(())
    }

    /// What an illegal move gives the opponent. A quickplay bonus does not change a game's class.
    pub fn penalty(&self) -> Micros {
        self.agreed_control().penalty()
    }

    pub(super) fn penalise(&mut self, offender: Side) {
        self.info.illegal_moves[offender] += 1;
        let now = self.engine.state().stamp();
        // A penalty is always within the engine's limits.
        let _ = self.engine.apply(now, Action::AddTime(offender.other(), self.penalty()));
    }

    pub(super) fn change_control(&mut self, new: &NewControl) {
        self.engine.change_control(new.control.clone(), new.freeze, new.forced_counter);
        self.control_text = new.control.to_string();
        self.info.option = new.option;
        self.info.by_side = new.by_side;
        self.info.before_quickplay = None;
    }

    pub(super) fn swap_colours(&mut self) {
        self.engine.swap_colours(self.info.by_side);
        self.control_text = self.engine.control().to_string();
        if self.info.by_side {
            self.info.before_quickplay = self.info.before_quickplay.as_ref().map(|agreed| agreed.swapped());
        }
    }

    /// The engine refuses a length for both sides or for neither.
    pub(super) fn add_time_to_both(&mut self, time: Micros) -> Result<(), Refusal> {
        let now = self.engine.state().stamp();
        Side::BOTH.into_iter().try_for_each(|side| self.engine.apply(now, Action::AddTime(side, time)))
    }

    pub(super) fn give_quickplay_bonus(&mut self, claimant: Side) {
        self.info.before_quickplay = Some(self.engine.control().clone());
        self.engine.give_quickplay_bonus(claimant);
        self.control_text = self.engine.control().to_string();
    }

    pub(super) fn reading(&self) -> Reading {
        self.engine.read(self.engine.state().stamp())
    }

    /// A repair may pass through states that never show, so only what differs in the end is announced.
    pub(super) fn announce_differences(&self, before: &Reading, changed: &mut Changed) {
        let after = self.reading();
        for side in Side::BOTH {
            let old = before.sides[side];
            let new = after.sides[side];
            if new.period != old.period {
                changed.notices.push((after.at, Notice::PeriodChanged { side, period: new.period }));
            }
            if new.flag == Flag::Final && old.flag != Flag::Final {
                changed.notices.push((after.at, Notice::FlagFell(side)));
            }
        }
    }
}
