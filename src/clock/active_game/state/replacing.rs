//! The events that put another game on the clock, and what becomes of the old one.

use super::{ActiveGame, LoadReason};
use crate::api::Cause;
use crate::clock::active_game::trail::{EarlierGame, Replacement};
use crate::clock::active_game::{FullGame, GameEvent, GameInfo, GameSnapshot, Repair, Stage};
use crate::clock::{Effect, GameChange};
use crate::engine::{Phase, Refusal, Stamp};

const NOT_AT_HAND: Refusal = Refusal::NotApplicable("that game's record cannot be read; see the log for why");

impl ActiveGame {
    pub(super) fn offer_in_place(&mut self, mut game: FullGame) {
        game.renumber(self.id());
        game.succeed(&self.game, self.event_tags());
        let old = std::mem::replace(&mut self.game, game);
        if old.info().stage == Stage::Chosen {
            self.before_list = Some(old);
        }
    }

    pub(super) fn load_game(&mut self, mut game: FullGame, reason: LoadReason, cause: Cause) {
        game.succeed(&self.game, self.event_tags());
        let was_played = self.engine().phase() != Phase::Ready;
        let loses_something = self.has_record || (self.is_chosen() && !self.is_set_up_as(&game));
        match reason {
            LoadReason::New if loses_something => self.add_to_trail(Replacement::NewGame),
            LoadReason::Reset if loses_something => self.add_to_trail(Replacement::Reset),
            LoadReason::Rematch => self.add_to_trail(Replacement::Rematch),
            LoadReason::List => self.add_to_trail(Replacement::List),
            LoadReason::New | LoadReason::Reset | LoadReason::Chosen | LoadReason::OddsSwapped => {}
        }
        match reason {
            LoadReason::New | LoadReason::Rematch => self.settings.trail.just_reset = None,
            LoadReason::Reset | LoadReason::List if was_played => {
                self.settings.trail.just_reset = Some(self.id());
            }
            // A second reset must not lose the game that the first put away.
            LoadReason::Reset | LoadReason::List | LoadReason::Chosen | LoadReason::OddsSwapped => {}
        }
        self.put_on_unrecorded(game, cause);
        // An option's kind is on the clock from when it is shown, but is kept only once it is chosen.
        if matches!(reason, LoadReason::New | LoadReason::Chosen) {
            self.remember_kind();
        }
        if reason != LoadReason::OddsSwapped {
            self.before_list = None;
            self.remember_control();
        }
    }

    /// Whether this game, which has no record, differs from another only by its id.
    fn is_set_up_as(&self, other: &FullGame) -> bool {
        let mut theirs = other.snapshot();
        theirs.info.id = self.id();
        theirs.state = theirs.state.restamped(self.engine().state().stamp());
        theirs == self.game.snapshot()
    }

    pub(super) fn go_back_one_game(&mut self, cause: Cause) -> Result<(), Refusal> {
        let earlier = self.settings.trail.last().ok_or(NOT_AT_HAND)?;
        if let Some(mut unplayed) = earlier.unplayed.clone() {
            // Tags are no action of their own, so undoing a name leaves them.
            if matches!(earlier.replaced_by, Replacement::Naming | Replacement::ChangeOfKind) {
                unplayed.info.tags = self.info().tags.clone();
            }
            self.settings.trail.pop();
            unplayed.state = unplayed.state.restamped(self.now);
            let mut game = FullGame::from_snapshot(unplayed);
            game.take_event_tags(self.event_tags());
            self.put_on_unrecorded(game, cause);
            self.settle_in();
            return Ok(());
        }
        let game = self.take_from_shelf(earlier.id)?;
        self.settings.trail.pop();
        self.put_on_recorded(game, GameEvent::BroughtBack, cause)
    }

    pub(super) fn undo_reset(&mut self, cause: Cause) -> Result<(), Refusal> {
        while self.settings.trail.last().is_some_and(|earlier| earlier.unplayed.is_some()) {
            self.settings.trail.pop();
        }
        self.go_back_one_game(cause)
    }

    pub(super) fn reopen_from_shelf(&mut self, id: u64, cause: Cause) -> Result<(), Refusal> {
        let game = self.take_from_shelf(id)?;
        self.add_to_trail(Replacement::Reopening);
        self.settings.trail.just_reset = None;
        self.put_on_recorded(game, GameEvent::Repair(Repair::Reopen(id)), cause)
    }

    pub(super) fn take_up(
        &mut self,
        game: FullGame,
        note: Option<String>,
        highest_id: u64,
    ) -> Result<(), Refusal> {
        self.now = game.engine().state().stamp();
        self.last_id = highest_id.max(game.info().id);
        self.game = game;
        self.has_record = true;
        // The last process died between noting a reset in the settings and closing the record.
        // An unplayed entry with this id is only this game's earlier set-up, and stays.
        let is_this_game = |earlier: &EarlierGame| earlier.id == self.id() && earlier.unplayed.is_none();
        if self.settings.trail.last().is_some_and(is_this_game) {
            self.settings.trail.pop();
        }
        self.forget_unlisted_option();
        self.change_game(GameEvent::Restart { note }, None)
    }

    /// A game without a record always has the highest id, which is how a restart knows it.
    fn put_on_unrecorded(&mut self, mut game: FullGame, cause: Cause) {
        self.last_id += 1;
        game.renumber(self.last_id);
        self.replace_game(game, cause);
        self.has_record = false;
    }

    fn put_on_recorded(&mut self, game: FullGame, arrival: GameEvent, cause: Cause) -> Result<(), Refusal> {
        self.replace_game(game, cause);
        self.has_record = true;
        self.change_game(arrival, Some(cause))?;
        self.settle_in();
        Ok(())
    }

    fn settle_in(&mut self) {
        self.before_list = None;
        self.forget_unlisted_option();
        if self.is_chosen() {
            self.remember_control();
        }
    }

    fn replace_game(&mut self, mut game: FullGame, cause: Cause) {
        self.forget_derived_placement();
        let board = self.game.board();
        game.sense_board(board.condition, board.placement.clone());
        let GameInfo { id, option, .. } = *game.info();
        let control = game.control_text().to_owned();
        self.effects.push(Effect::GameReplaced { at: self.now, id, control, option, cause });
        let old = std::mem::replace(&mut self.game, game);
        if old.info().kind != self.info().kind {
            self.remember_kind();
        }
        if self.has_record {
            self.shelve(old);
        }
    }

    fn add_to_trail(&mut self, replaced_by: Replacement) {
        if self.has_record {
            self.settings.trail.push(EarlierGame { id: self.id(), replaced_by, unplayed: None });
        } else {
            self.add_unplayed_to_trail(self.game.snapshot(), replaced_by);
        }
    }

    pub(super) fn add_unplayed_to_trail(&mut self, mut game: GameSnapshot, replaced_by: Replacement) {
        game.state = game.state.restamped(Stamp(0));
        self.settings.trail.push(EarlierGame { id: game.info.id, replaced_by, unplayed: Some(game) });
    }

    /// Keeps a recorded game at hand. That changes nothing that anybody can see, so it is no event.
    pub(in crate::clock) fn shelve(&mut self, game: FullGame) {
        if self.shelf.len() >= self.shelf_size {
            self.shelf.pop_front();
        }
        self.shelf.push_back(game);
    }

    /// The game has been stopped since it left the clock, so this happens at its own last instant.
    pub(super) fn amend_on_shelf(&mut self, id: u64, event: GameEvent, cause: Cause) -> Result<(), Refusal> {
        let game = self.shelf.iter_mut().find(|game| game.info().id == id).ok_or(NOT_AT_HAND)?;
        let at = game.engine().state().stamp();
        let words = game.change(at, &event, Some(cause))?.words;
        let state = game.engine().state();
        let change =
            GameChange { game_id: id, at, event, cause: Some(cause), state, notices: Vec::new(), words };
        self.effects.push(Effect::EarlierGameAmended(Box::new(change)));
        Ok(())
    }

    fn take_from_shelf(&mut self, id: u64) -> Result<FullGame, Refusal> {
        let place = self.shelf.iter().position(|game| game.info().id == id);
        place.and_then(|place| self.shelf.remove(place)).ok_or(NOT_AT_HAND)
    }
}
