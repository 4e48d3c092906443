//! The steps that a game has taken, each with what it changed. A restart builds them again from the record.

use super::{Changed, FullGame, PressChange};
use crate::api::Cause;
use crate::clock::active_game::{GameEvent, GameInfo, Repair};
use crate::engine::{Action, Control, Micros, Phase, Side, Sides, State};
use std::collections::VecDeque;

/// How many steps can be reverted.
const DEPTH: usize = 512;

/// Something that was done to a game, and that a revert undoes.
#[derive(Clone, Debug)]
pub struct Step {
    pub event: GameEvent,
    pub cause: Option<Cause>,
    pub before: State,
    /// Only a step that can change these keeps them, so that a press allocates nothing.
    pub terms_before: Option<Box<Terms>>,
    pub after: Landing,
    pub took_back_a_press: bool,
    /// It is part of the correction that an earlier step opened.
    pub is_joined: bool,
}

/// What a step can change beside the engine's state.
#[derive(Clone, Debug)]
pub struct Terms {
    pub control: Control,
    pub info: GameInfo,
}

/// Where a step left the game. This tells a revert how much has run since.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub phase: Phase,
    pub turn: Side,
    pub elapsed: Micros,
    pub periods: Sides<u32>,
}

impl Landing {
    fn of(state: &State) -> Self {
        Self {
            phase: state.phase(),
            turn: state.turn(),
            elapsed: state.elapsed(),
            periods: Sides::from_fn(|side| state.period(side)),
        }
    }
}

impl Step {
    pub fn presser(&self) -> Option<Side> {
        if let GameEvent::Action(Action::Press(side)) = self.event { Some(side) } else { None }
    }

    /// Whether nothing may go back past it.
    fn is_a_floor(&self) -> bool {
        self.event == GameEvent::Repair(Repair::CarriedOver)
    }

    /// Whether `undo` leaves it standing. That command drops all that corrects the times.
    pub fn outlasts_undo(&self) -> bool {
        use Repair::{ChangeControl, NextGame, QuickplayBonus, Reopen, SwapColours, TakeBack};
        matches!(
            self.event,
            GameEvent::Names(_)
                | GameEvent::Kind(_)
                | GameEvent::Action(Action::Undo | Action::SetFreeze(_) | Action::SetForcedCounter(_))
                | GameEvent::Repair(
                    ChangeControl(_) | SwapColours | QuickplayBonus | Reopen(_) | TakeBack | NextGame(_)
                )
        )
    }
}

/// Owns the steps, oldest first.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub steps: VecDeque<Step>,
    /// Older steps have been dropped, so the first one here is not the game's first.
    pub is_cut: bool,
    /// How many more events belong to the correction that is being made.
    to_join: u32,
}

impl History {
    fn push(&mut self, step: Step) {
        if self.steps.len() == DEPTH {
            self.is_cut = true;
            self.steps.pop_front();
            while self.steps.front().is_some_and(|step| step.is_joined) {
                self.steps.pop_front();
            }
        }
        self.steps.push_back(step);
    }

    /// The step that the next revert goes back to the start of.
    pub fn last_action(&self) -> Option<usize> {
        self.steps.iter().rposition(|step| !step.is_joined).filter(|&place| !self.steps[place].is_a_floor())
    }

    /// The steps that no later one has cancelled, newest first, with their places.
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Step)> {
        let mut presses_to_skip = 0;
        // While more presses than this are left to skip, the walk is inside the reach of an `undo`.
        let mut undo_floor: Option<usize> = None;
        self.steps.iter().enumerate().rev().filter(move |(_, step)| {
            if step.presser().is_some() && presses_to_skip > 0 {
                presses_to_skip -= 1;
                undo_floor = undo_floor.filter(|&floor| presses_to_skip > floor);
                return false;
            }
            let stands = undo_floor.is_none() || step.outlasts_undo();
            if step.event == GameEvent::Action(Action::Undo) {
                undo_floor = undo_floor.or(Some(presses_to_skip));
            }
            presses_to_skip += usize::from(step.took_back_a_press);
            stands
        })
    }

    /// The last press that stands, and its place.
    pub fn last_press(&self) -> Option<(usize, Side)> {
        let mut within_reach = self.standing().take_while(|(_, step)| !step.is_a_floor());
        within_reach.find_map(|(place, step)| Some((place, step.presser()?)))
    }
}

impl FullGame {
    /// Notes how things stand before an event, if it is one that can be reverted.
    pub(super) fn begin_step(&self, event: &GameEvent, cause: Option<Cause>) -> Option<Step> {
        let changes_terms = match event {
            GameEvent::Action(Action::Start | Action::Pause | Action::Resume | Action::SetWhite(_))
            | GameEvent::Repair(Repair::Revert)
            | GameEvent::Zero
            | GameEvent::Sound(_)
            | GameEvent::WhiteFixed(_)
            | GameEvent::Notation(_)
            | GameEvent::Tag { .. }
            | GameEvent::LeverPresses(_)
            | GameEvent::Restart { .. }
            | GameEvent::BroughtBack => return None,
            GameEvent::Action(Action::Undo)
            | GameEvent::Repair(_)
            | GameEvent::Names(_)
            | GameEvent::Kind(_) => true,
            GameEvent::Action(_) | GameEvent::Together(_) => false,
        };
        let terms = || Box::new(Terms { control: self.engine.control().clone(), info: self.info.clone() });
        let before = self.engine.state();
        Some(Step {
            event: event.clone(),
            cause,
            before,
            terms_before: changes_terms.then(terms),
            after: Landing::of(&before),
            took_back_a_press: false,
            is_joined: self.history.to_join > 0,
        })
    }

    /// Keeps the step, unless it changed nothing.
    pub(super) fn end_step(&mut self, event: &GameEvent, step: Option<Step>, changed: &mut Changed) {
        if let Some(mut step) = step {
            step.took_back_a_press = changed.press == PressChange::TakenBack;
            step.after = Landing::of(&self.engine.state());
            if self.is_worth_keeping(&step) {
                if step.presser().is_none() {
                    self.put_in_words(&step, "", changed);
                }
                self.history.push(step);
            }
        }
        if let GameEvent::Together(count) = *event {
            self.history.to_join = count;
        } else if self.history.to_join > 0 && event.is_an_act() {
            self.history.to_join -= 1;
            // A start or a pause is no step of its own, but it moves where the correction ends.
            if let Some(last) = self.history.steps.back_mut() {
                last.after = Landing::of(&self.engine.state());
            }
        } else if event.is_return() {
            // The process died in the middle of a correction.
            self.history.to_join = 0;
        }
    }

    fn is_worth_keeping(&self, step: &Step) -> bool {
        let is_a_marker = matches!(step.event, GameEvent::Together(_) | GameEvent::Repair(Repair::Reopen(_)));
        let differ = |terms: &Terms| terms.info != self.info || terms.control != *self.engine.control();
        is_a_marker
            || step.is_a_floor()
            || step.took_back_a_press
            || step.before != self.engine.state()
            || step.terms_before.as_deref().is_some_and(differ)
    }

    /// The side whose press a take-back would undo.
    pub fn last_press(&self) -> Option<Side> {
        self.history.last_press().map(|(_, side)| side)
    }

    pub fn was_just_swapped(&self) -> bool {
        self.history.steps.back().is_some_and(|step| step.event == GameEvent::Repair(Repair::SwapColours))
    }

    /// Whether a revert would undo what put this game on the clock.
    pub fn is_at_its_arrival(&self) -> bool {
        match self.history.steps.back() {
            Some(step) => matches!(step.event, GameEvent::Repair(Repair::Reopen(_))),
            None => !self.history.is_cut,
        }
    }

    /// The side that has made its second illegal move, until play goes on or there is a result.
    pub fn twice_illegal(&self) -> Option<Side> {
        let mut since_last_press = self.history.standing().take_while(|(_, step)| step.presser().is_none());
        let offender = since_last_press.find_map(|(_, step)| {
            let GameEvent::Repair(Repair::IllegalMove(side) | Repair::SetIllegal(side, _)) = step.event
            else {
                return None;
            };
            (self.info.illegal_moves[side] >= 2).then_some(side)
        });
        offender.filter(|_| self.engine.state().outcome().is_none())
    }
}
