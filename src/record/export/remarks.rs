//! What an arbiter did to a game, in words, and whether it still stands.

use crate::api::Cause;
use crate::clock::active_game::{GameEvent, Repair};
use crate::engine::Action;

/// One thing that was done to a game.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Its place among the record's entries.
    pub place: usize,
    pub event: GameEvent,
    pub words: String,
    pub by: Option<Cause>,
    /// How many moves a board had seen by then.
    pub board_moves: usize,
    /// The place of the first entry of its correction. One revert undoes all that share it.
    group: usize,
    is_reverted: bool,
    /// The place of the take-back or undo that cancelled it.
    cancelled_by: Option<usize>,
}

impl Remark {
    pub fn stands(&self) -> bool {
        !self.is_reverted && self.cancelled_by.is_none()
    }

    /// Whether it repairs the game. Names, settings and the result have their own places in an export.
    pub fn is_a_repair(&self) -> bool {
        !matches!(
            self.event,
            GameEvent::Names(_)
                | GameEvent::Kind(_)
                | GameEvent::Together(_)
                | GameEvent::Action(Action::Finish(_) | Action::SetFreeze(_) | Action::SetForcedCounter(_))
        )
    }

    /// Says what was done, and by whom.
    pub fn sentence(&self) -> String {
        let mut letters = self.words.chars();
        let first = letters.next().unwrap_or(' ').to_ascii_uppercase();
        let by = self.by.map(|by| format!(", by {by}")).unwrap_or_default();
        format!("{first}{}{by}.", letters.as_str())
    }

    fn can_be_reverted(&self) -> bool {
        !self.is_reverted && !matches!(self.event, GameEvent::Repair(Repair::Revert) | GameEvent::BroughtBack)
    }

    /// Whether it is lost when `taking_back` takes back the press before it.
    fn is_lost_to(&self, taking_back: &GameEvent) -> bool {
        use Action::{AddTime, Finish, Reload, SetMoves, SetOvertime, SetPeriod, SetTime, SetTurn};
        let corrects_times = matches!(
            self.event,
            GameEvent::Action(
                AddTime(..) | SetTime(..) | SetMoves(..) | SetPeriod(..) | SetOvertime(..) | Reload
            ) | GameEvent::Repair(Repair::IllegalMove(_) | Repair::SetIllegal(..) | Repair::AddTimeToBoth(_))
        );
        let is_undo = *taking_back == GameEvent::Action(Action::Undo);
        matches!(self.event, GameEvent::Action(Finish(_) | SetTurn(_))) || (is_undo && corrects_times)
    }
}

/// Owns the remarks while a record is read, oldest first.
#[derive(Clone, Default)]
pub struct Remarks {
    pub all: Vec<Remark>,
    /// The correction that is being read, and how many of its events are still to come.
    open_group: Option<(usize, u32)>,
}

impl Remarks {
    /// Takes every event, since one that has no words can still be part of a correction.
    pub fn add(
        &mut self,
        place: usize,
        event: &GameEvent,
        words: Option<String>,
        by: Option<Cause>,
        board_moves: usize,
    ) {
        let mut group = place;
        if let GameEvent::Together(count) = *event {
            self.open_group = Some((place, count));
        } else if event.is_return() {
            self.open_group = None;
        } else if let (GameEvent::Action(_), Some((first, to_come @ 1..))) = (event, self.open_group) {
            group = first;
            self.open_group = Some((first, to_come - 1));
        }
        let Some(words) = words else { return };
        let event = event.clone();
        self.all.push(Remark {
            place,
            event,
            words,
            by,
            board_moves,
            group,
            is_reverted: false,
            cancelled_by: None,
        });
    }

    /// A revert has undone the last action, and that was no press.
    pub fn revert_last(&mut self) {
        let Some(last) = self.all.iter().rfind(|remark| remark.can_be_reverted()) else { return };
        let group = last.group;
        for remark in &mut self.all {
            remark.is_reverted |= remark.group == group;
            remark.cancelled_by.take_if(|&mut place| place == group);
        }
    }

    /// The event at `place` has taken back the press at `press`.
    pub fn take_back(&mut self, press: usize, place: usize, event: &GameEvent) {
        for remark in self.all.iter_mut().rev().take_while(|remark| remark.place > press) {
            if remark.stands() && remark.is_lost_to(event) {
                remark.cancelled_by = Some(place);
            }
        }
    }
}

/// Joins the sentences of these remarks.
pub fn text<'a>(remarks: impl Iterator<Item = &'a Remark>) -> String {
    remarks.map(Remark::sentence).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Micros, Side};

    #[test]
    fn one_revert_undoes_a_whole_correction_and_nothing_before_it() {
        let set_time = |side| GameEvent::Action(Action::SetTime(side, Micros::minutes(1)));
        let events = [
            set_time(Side::Left),
            GameEvent::Together(3),
            GameEvent::Action(Action::Pause),
            set_time(Side::Left),
            set_time(Side::Right),
            set_time(Side::Left),
        ];
        let mut remarks = Remarks::default();
        for (place, event) in events.iter().enumerate() {
            let words = (*event != GameEvent::Action(Action::Pause)).then(|| "words".to_owned());
            remarks.add(place, event, words, None, 0);
        }
        for expected in [&[0, 1, 3, 4][..], &[0], &[]] {
            remarks.revert_last();
            let standing = remarks.all.iter().filter(|remark| remark.stands());
            assert_eq!(standing.map(|remark| remark.place).collect::<Vec<_>>(), expected);
        }
    }
}
