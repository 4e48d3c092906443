//! Checks the arbiter's repairs, and says which of them are on offer.

use super::amending::no_record;
use super::state::Event;
use super::trail::{EarlierGame, Replacement};
use super::{ActiveGame, GameEvent, NewControl, Repair};
use crate::api::{Cause, CommandError, GameKind};
use crate::clock::options::PC_CONTROLLED;
use crate::engine::{Action, Control, Micros, Phase, Side, Stamp};

/// What a revert would undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RevertOffer {
    pub words: String,
    /// A whole line for the panel's menu.
    pub line: String,
    /// Another game would be on the clock afterwards.
    pub replaces_game: bool,
}

impl ActiveGame {
    /// Makes a repair that stops the clock first. A refused one leaves it running.
    pub(super) fn pause_and_repair(&mut self, repair: Repair, cause: Cause) -> Result<(), CommandError> {
        self.game().check(&repair)?;
        self.pause_if_running(cause)?;
        self.repair(repair, cause)
    }

    pub(super) fn repair(&mut self, repair: Repair, cause: Cause) -> Result<(), CommandError> {
        self.check_has_times()?;
        self.happen(GameEvent::Repair(repair), cause)
    }

    /// Makes all of these corrections or none. One revert undoes them all.
    pub(in crate::clock) fn correct(&mut self, actions: &[Action], cause: Cause) -> Result<(), CommandError> {
        self.check_has_times()?;
        if !self.would_change(actions)? {
            return Ok(());
        }
        if actions.len() > 1 {
            self.happen(GameEvent::Together(actions.len() as u32), cause)?;
        }
        actions.iter().try_for_each(|&action| self.happen(GameEvent::Action(action), cause))
    }

    /// Tries actions on a copy of the game.
    pub(super) fn would_change(&self, actions: &[Action]) -> Result<bool, CommandError> {
        let mut trial = self.engine().clone();
        for &action in actions {
            trial.apply(self.now(), action)?;
        }
        Ok(trial.read(self.now()) != self.engine().read(self.now()))
    }

    pub(super) fn set_illegal(&mut self, side: Side, count: u32, cause: Cause) -> Result<(), CommandError> {
        if count > Control::MAX_COUNT {
            return Err(CommandError::InvalidArgument("give from 0 to 999 illegal moves".into()));
        }
        self.repair(Repair::SetIllegal(side, count), cause)
    }

    pub(super) fn change_control(&mut self, text: &str, cause: Cause) -> Result<(), CommandError> {
        let plan = self.plan_text(text, self.reading().white)?;
        if self.is_pc_controlled() || plan.info.option == Some(PC_CONTROLLED) {
            let problem = "a game cannot change to or from the PC-controlled option; set up a new game";
            return Err(CommandError::Refused(problem.into()));
        }
        let new = NewControl {
            control: plan.control,
            option: plan.info.option,
            by_side: plan.info.by_side,
            freeze: plan.freeze,
            forced_counter: plan.forced_counter,
        };
        let repair = Repair::ChangeControl(Box::new(new));
        self.game().check(&repair)?;
        if plan.info.kind != self.info().kind {
            let kind = plan.info.kind.name();
            let problem =
                format!("that control is for {kind}; leave out the word, or say 'set game {kind}' first");
            return Err(CommandError::Refused(problem));
        }
        self.repair(repair, cause)
    }

    pub(super) fn revert(&mut self, cause: Cause) -> Result<(), CommandError> {
        if self.next_revert().is_none() {
            return Err(CommandError::Refused("there is nothing to undo".into()));
        }
        let goes_to_earlier_game = self.game_to_go_back_to().is_some();
        self.pause_if_running(cause)?;
        // A reopening is a step of the reopened game too, since it took away that game's result.
        if self.game().last_action().is_some() {
            self.repair(Repair::Revert, cause)?;
        }
        if goes_to_earlier_game {
            self.apply(Event::WentBack(cause))?;
        }
        Ok(())
    }

    pub fn next_revert(&self) -> Option<RevertOffer> {
        let earlier = self.game_to_go_back_to();
        let phrase = earlier.map(EarlierGame::phrase).or_else(|| self.game().last_action())?;
        Some(RevertOffer {
            words: phrase.words,
            line: format!("Undo {}", phrase.short),
            replaces_game: earlier.is_some_and(|earlier| {
                !matches!(earlier.replaced_by, Replacement::Naming | Replacement::ChangeOfKind)
            }),
        })
    }

    /// The earlier game that the next revert would bring back.
    fn game_to_go_back_to(&self) -> Option<&EarlierGame> {
        self.settings().trail.last().filter(|_| self.game().is_at_its_arrival())
    }

    pub fn can_go_back_from_list(&self) -> bool {
        let left_for_list = |earlier: &EarlierGame| earlier.replaced_by == Replacement::List;
        !self.is_chosen() && self.game_to_go_back_to().is_some_and(left_for_list)
    }

    /// Puts back whatever was on the clock when the list was opened.
    pub(in crate::clock) fn go_back_from_list(&mut self, cause: Cause) -> Result<(), CommandError> {
        if self.can_go_back_from_list() { self.revert(cause) } else { Ok(()) }
    }

    pub(super) fn reopen(&mut self, id: u64, cause: Cause) -> Result<(), CommandError> {
        if self.phase().in_progress() {
            return Err(CommandError::Refused("a game is in progress; finish or reset it first".into()));
        }
        if id == self.id() {
            return self.repair(Repair::ClearResult, cause);
        }
        if !self.is_on_shelf(id) {
            return Err(no_record(id));
        }
        Ok(self.apply(Event::Reopened(id, cause))?)
    }

    /// The record that must be read for this game to be reopened, unless that would be refused.
    pub fn record_needed_to_reopen(&self, id: u64) -> Option<u64> {
        Some(id).filter(|&id| !self.phase().in_progress() && id != self.id() && !self.is_on_shelf(id))
    }

    /// The record that must be read before a revert or an undo can leave this game.
    pub fn record_needed_to_go_back(&self) -> Option<u64> {
        self.game_to_go_back_to()?;
        self.settings().trail.last_recorded().filter(|&id| id != self.id() && !self.is_on_shelf(id))
    }

    /// That record cannot be read, so no revert may promise its game.
    pub(in crate::clock) fn give_up_going_back(&mut self) {
        self.note(Event::TrailBroken);
    }

    pub fn penalty(&self) -> Micros {
        self.game().penalty()
    }

    pub fn offers_quickplay_bonus(&self) -> bool {
        !self.is_pc_controlled() && self.game().check(&Repair::QuickplayBonus).is_ok()
    }

    pub fn twice_illegal(&self) -> Option<Side> {
        self.game().twice_illegal().filter(|_| self.info().kind == GameKind::Chess)
    }

    /// The side that has counted up to its limit, until the game has a result.
    pub fn forfeited_side(&self) -> Option<Side> {
        let reading = self.reading();
        Side::BOTH.into_iter().find(|&side| reading.sides[side].forfeited && reading.outcome.is_none())
    }

    /// The side to move, if it has made no first move within the default time.
    pub fn late_side(&self) -> Option<Side> {
        let is_late = self.time_to_default()? <= Micros::ZERO;
        is_late.then(|| self.engine().state().turn())
    }

    /// When the side to move will be late.
    pub(super) fn default_due(&self) -> Option<Stamp> {
        let wait = self.time_to_default().filter(|&wait| wait > Micros::ZERO)?;
        (self.phase() == Phase::Running).then(|| self.engine().state().stamp() + wait)
    }

    /// The default time counts from the start of the game, for both players.
    fn time_to_default(&self) -> Option<Micros> {
        let default_time = self.setup().default_time?;
        let state = self.engine().state();
        let is_awaited = self.phase().in_progress() && self.lever_matters() && state.moves(state.turn()) == 0;
        is_awaited.then(|| default_time - state.elapsed())
    }

    /// What the arbiter should know at once.
    pub(super) fn alert(&self) -> Option<String> {
        let colour = |side| self.game().player(side);
        if let Some(side) = self.forfeited_side() {
            return Some(format!(
                "{} has reached the limit of overtime, and forfeits the game.",
                colour(side)
            ));
        }
        if let Some(side) = self.game().match_winner().filter(|_| self.phase().in_progress()) {
            return Some(format!("{} has won the match.", colour(side)));
        }
        if let Some(side) = self.twice_illegal() {
            return Some(format!(
                "{} has made a second illegal move. Under FIDE's Laws that loses, unless {} cannot mate.",
                colour(side),
                colour(side.other())
            ));
        }
        let late = colour(self.late_side()?);
        Some(format!("{late} has made no move within the default time of {}.", self.setup().default_time?))
    }
}
