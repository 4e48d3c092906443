//! What was done to a game, in an arbiter's words.

use super::history::Step;
use super::{Changed, FullGame};
use crate::api::{self, GameKind, Names};
use crate::clock::active_game::{GameEvent, Repair};
use crate::engine::{Action, Micros, Outcome, Side};

/// How many repairs the status lists.
const LISTED: usize = 20;

/// The name of an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// This can follow "Undo", or stand alone in a list.
    pub words: String,
    /// The same in at most 16 characters, for the panel.
    pub short: String,
}

impl Phrase {
    pub fn new(words: impl Into<String>, short: impl Into<String>) -> Self {
        Self { words: words.into(), short: short.into() }
    }
}

/// A step, to be named in the words of a kind of game.
struct Naming<'a> {
    step: &'a Step,
    kind: GameKind,
    /// Where the first mover really sits, which a later swap of colours may have put right.
    first: Side,
}

impl Naming<'_> {
    fn phrase(&self) -> Phrase {
        match &self.step.event {
            GameEvent::Action(action) => self.action_phrase(*action),
            GameEvent::Repair(repair) => self.repair_phrase(repair),
            GameEvent::Names(names) => self.naming_phrase(names),
            GameEvent::Kind(kind) => {
                Phrase::new(format!("the change of game to {}", kind.name()), "change of game")
            }
            // Of these, only the first is ever a step.
            GameEvent::Together(_)
            | GameEvent::Zero
            | GameEvent::Sound(_)
            | GameEvent::WhiteFixed(_)
            | GameEvent::Notation(_)
            | GameEvent::Tag { .. }
            | GameEvent::LeverPresses(_)
            | GameEvent::Restart { .. }
            | GameEvent::BroughtBack => correction(),
        }
    }

    fn colour(&self, side: Side) -> &'static str {
        self.kind.player(side, self.first)
    }

    fn action_phrase(&self, action: Action) -> Phrase {
        let set = |side, what: &str, short: &str, value: String| {
            let colour = self.colour(side);
            Phrase::new(format!("{colour}'s {what} set to {value}"), format!("{colour}'s {short}"))
        };
        let switched = |name: &str, short: &str, on| {
            let position = if on { "on" } else { "off" };
            Phrase::new(format!("{name} switched {position}"), format!("{short} {position}"))
        };
        match action {
            Action::Press(side) => {
                let colour = self.colour(side);
                let number = self.step.before.moves(side).saturating_add(1);
                Phrase::new(format!("{colour}'s press at move {number}"), format!("{colour}'s press"))
            }
            Action::AddTime(side, time) => added_time(self.colour(side), self.colour(side), time),
            Action::SetTime(side, time) => set(side, "time", "time", whole_seconds(time).to_string()),
            Action::SetMoves(side, moves) => set(side, "moves", "moves", moves.to_string()),
            Action::SetPeriod(side, period) => set(side, "period", "period", period.to_string()),
            Action::SetOvertime(side, count) => set(side, "overtime count", "overtime", count.to_string()),
            Action::SetTurn(side) => {
                Phrase::new(format!("the turn given to {}", self.colour(side)), "change of turn")
            }
            Action::Reload => {
                Phrase::new(format!("{}'s reload", self.colour(self.step.before.turn())), "reload")
            }
            Action::Finish(Outcome::Unknown) => Phrase::new("the finish without a result", "finish"),
            Action::Finish(outcome) => match self.kind.result_sign(outcome) {
                Some(sign) => Phrase::new(format!("the result {sign}"), format!("result {sign}")),
                None => Phrase::new(format!("the result ({})", self.kind.result_words(outcome)), "result"),
            },
            Action::SetFreeze(on) => switched("freeze", "freeze", on),
            Action::SetForcedCounter(on) => switched("the forced move counter", "counter", on),
            Action::Undo => self.take_back_phrase(),
            // These are never steps.
            Action::Start | Action::Pause | Action::Resume | Action::SetWhite(_) => correction(),
        }
    }

    fn repair_phrase(&self, repair: &Repair) -> Phrase {
        match repair {
            Repair::IllegalMove(side) => {
                let colour = self.colour(*side);
                Phrase::new(format!("the penalty for {colour}'s illegal move"), format!("{colour}'s penalty"))
            }
            Repair::SetIllegal(side, count) => {
                let colour = self.colour(*side);
                Phrase::new(format!("{colour}'s illegal moves set to {count}"), "illegal count")
            }
            Repair::ChangeControl(new) => Phrase::new(
                format!("the change of control to {}{}", new.control, self.unpaid_periods()),
                "control change",
            ),
            Repair::NextGame(None) => Phrase::new("the step to the next game", "next game"),
            Repair::NextGame(Some((winner, points))) => {
                let colour = self.colour(*winner);
                Phrase::new(format!("the game scored {points} to {colour}"), format!("{points} to {colour}"))
            }
            Repair::SwapColours => Phrase::new("the swap of colours", "colour swap"),
            Repair::AddTimeToBoth(time) => added_time("both players", "both", *time),
            Repair::QuickplayBonus => Phrase::new("the 5 s bonus of Guidelines III.4", "III.4 bonus"),
            Repair::Reopen(_) | Repair::ClearResult => Phrase::new("the reopening of the game", "reopening"),
            Repair::CarriedOver => Phrase::new("the move from another clock", "clock change"),
            // A revert is never a step.
            Repair::TakeBack | Repair::Revert => self.take_back_phrase(),
        }
    }

    /// A change of control adds no time, so the arbiter must see who has skipped a period's.
    fn unpaid_periods(&self) -> String {
        let periods = self.step.after.periods;
        let moved_on = Side::BOTH.into_iter().filter(|&side| periods[side] > self.step.before.period(side));
        let entries: Vec<String> =
            moved_on.map(|side| format!("{} in period {}", self.colour(side), periods[side])).collect();
        if entries.is_empty() {
            return String::new();
        }
        format!(", which put {} with no time added", entries.join(" and "))
    }

    fn take_back_phrase(&self) -> Phrase {
        Phrase::new(format!("the take-back of {}'s press", self.colour(self.step.after.turn)), "take-back")
    }

    fn naming_phrase(&self, names: &Names) -> Phrase {
        let white_stays =
            self.step.terms_before.as_ref().is_some_and(|old| old.info.names.white == names.white);
        let words = format!("{}'s name", self.kind.white_and_black()[usize::from(white_stays)]);
        Phrase::new(format!("the change of {words}"), words)
    }
}

fn correction() -> Phrase {
    Phrase::new("the correction of times and moves", "correction")
}

fn added_time(whom: &str, short_whom: &str, time: Micros) -> Phrase {
    let short_time = whole_seconds(time);
    if time < Micros::ZERO {
        Phrase::new(format!("{} taken from {whom}", -time), format!("{short_whom} {short_time}"))
    } else {
        Phrase::new(format!("{time} added to {whom}"), format!("{short_whom} +{short_time}"))
    }
}

fn whole_seconds(time: Micros) -> Micros {
    Micros::seconds(time.ceil_units(Micros::seconds(1)))
}

impl FullGame {
    fn phrase(&self, step: &Step, first: Side) -> Phrase {
        Naming { step, kind: self.info.kind, first }.phrase()
    }

    pub(super) fn put_in_words(&self, step: &Step, lead: &str, changed: &mut Changed) {
        let words = |first| Some(format!("{lead}{}", self.phrase(step, first).words));
        changed.words = words(self.first_side());
        changed.words_if_swapped = words(self.first_side().other());
    }

    /// What a revert would undo within this game.
    pub fn last_action(&self) -> Option<Phrase> {
        Some(self.phrase(&self.history.steps[self.history.last_action()?], self.first_side()))
    }

    /// The latest actions other than presses that still stand, oldest first.
    pub fn repairs(&self) -> Vec<api::Repair> {
        let standing = self.history.standing().map(|(_, step)| step);
        let listed = standing.filter(|step| step.presser().is_none() && !step.is_joined).take(LISTED);
        let mut repairs: Vec<api::Repair> = listed
            .map(|step| api::Repair {
                what: self.phrase(step, self.first_side()).words,
                by: step.cause.map(String::from).unwrap_or_default(),
                move_number: step
                    .before
                    .moves(step.after.turn)
                    .saturating_add(u32::from(!step.took_back_a_press)),
            })
            .collect();
        repairs.reverse();
        repairs
    }
}
