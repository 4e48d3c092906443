//! Checks each command, and turns it into the events that carry it out.

use super::state::{Event, LoadReason};
use super::{ActiveGame, GameEvent, Repair};
use crate::api::{Cause, Command, CommandError, Player, Toggle};
use crate::engine::{Action, Phase, Side, Stamp};

const LONGEST_NAME: usize = 80;
/// A gong never ends, and a script may ask about a year from now.
const MOST_STOPS: usize = 1_000;

impl ActiveGame {
    /// Carries out a command at the present instant, whether it comes from the panel or from outside.
    pub(in crate::clock) fn command(&mut self, command: &Command, cause: Cause) -> Result<(), CommandError> {
        let reading = self.engine().read(self.now());
        let white = self.game().white_side();
        let side = |player: Player| player.side(white);
        match *command {
            Command::New(ref control) => self.new_game(control, cause),
            Command::Reset => self.reset(LoadReason::Reset, cause),
            Command::Rematch => self.rematch(cause),
            Command::NextGame(winner, points) => self.next_game(winner.map(side), points, cause),
            Command::SetGame(kind) => self.set_kind(kind, cause),
            Command::Finish(outcome) => self.act(Action::Finish(outcome), cause),
            Command::Start => self.act(Action::Start, cause),
            Command::Pause => self.act(Action::Pause, cause),
            Command::Resume => self.act(Action::Resume, cause),
            Command::Toggle => self.toggle(cause),
            Command::PressMove(ref notation) => self.press_move(notation, cause),
            Command::Press(Some(player)) if self.awaits_opening_roll() => {
                self.start_after_opening_roll(side(player), cause)
            }
            Command::Press(player) => self.act(Action::Press(player.map_or(reading.turn, side)), cause),
            Command::White(white) => self.set_first(self.info().kind.first_side(white), cause),
            Command::FixWhite(white) => self.fix_white(white, cause),
            Command::SetTime(player, time) => self.act(Action::SetTime(side(player), time), cause),
            Command::AddTime(player, time) => self.act(Action::AddTime(side(player), time), cause),
            Command::AddTimeToBoth(time) => self.repair(Repair::AddTimeToBoth(time), cause),
            Command::SetMoves(player, moves) => self.act(Action::SetMoves(side(player), moves), cause),
            Command::SetPeriod(player, period) => self.act(Action::SetPeriod(side(player), period), cause),
            Command::SetOvertime(player, count) => self.act(Action::SetOvertime(side(player), count), cause),
            Command::SetTurn(player) => self.act(Action::SetTurn(side(player)), cause),
            Command::Undo if self.can_bring_back() => Ok(self.apply(Event::ResetUndone(cause))?),
            Command::Undo => self.act(Action::Undo, cause),
            Command::TakeBack => self.pause_and_repair(Repair::TakeBack, cause),
            Command::Revert => self.revert(cause),
            Command::IllegalMove(player) => self.pause_and_repair(Repair::IllegalMove(side(player)), cause),
            Command::SetIllegal(player, count) => self.set_illegal(side(player), count, cause),
            Command::ChangeControl(ref control) => self.change_control(control, cause),
            // Two swaps would each trim a move count, and whoever swaps back means to undo the first.
            Command::SwapColours if self.game().was_just_swapped() && self.phase() == Phase::Paused => {
                self.revert(cause)
            }
            Command::SwapColours => self.repair(Repair::SwapColours, cause),
            Command::QuickplayBonus => self.pause_and_repair(Repair::QuickplayBonus, cause),
            Command::Reopen(id) => self.reopen(id, cause),
            Command::CarriedOver => self.repair(Repair::CarriedOver, cause),
            Command::Reload => self.act(Action::Reload, cause),
            Command::Set(Toggle::Freeze, on) => self.act(Action::SetFreeze(on), cause),
            Command::Set(Toggle::ForcedCounter, on) => self.act(Action::SetForcedCounter(on), cause),
            Command::Set(Toggle::Sound, on) => self.happen(GameEvent::Sound(on), cause),
            Command::Set(Toggle::Lock, on) => Ok(self.apply(Event::Locked(on))?),
            Command::SetName(player, ref name) => self.set_name(side(player), name, cause),
            Command::SetTag(ref name, ref value) => self.set_tag(name, value, cause),
            Command::Amend(id, part, ref value) => self.amend(id, part, value, cause),
            Command::SetBoardHealth(ref health) => {
                self.set_board_health(health);
                Ok(())
            }
            Command::SetAndRun(wanted) => self.set_and_run(wanted, cause),
            Command::SetBoard(game_id, ref report) => self.set_board(game_id, report, cause),
            // These are the panel's. They ask nothing of the game.
            Command::Key(..) | Command::Lever(_) | Command::ShowText(_) | Command::Beep(_) => Ok(()),
        }
    }

    /// Stops at each zero, so that what is recorded of it does not depend on when anyone looked.
    pub(in crate::clock) fn advance(&mut self, to: Stamp) {
        for _ in 0..MOST_STOPS {
            let Some(stop) = self.next_change().filter(|&at| self.now() < at && at < to) else {
                break;
            };
            self.note(Event::TimePassed(stop));
        }
        if to > self.now() {
            self.note(Event::TimePassed(to));
        }
    }

    /// The next instant at which something other than a countdown changes by itself.
    pub fn next_change(&self) -> Option<Stamp> {
        self.engine()
            .next_change()
            .into_iter()
            .chain(self.default_due())
            .chain(self.board_service().due)
            .min()
    }

    /// Notes where the lever is. What the movement means is for the panel to say.
    pub(in crate::clock) fn move_lever(&mut self, up: Side) {
        if up != self.lever() {
            self.note(Event::LeverMoved(up));
        }
    }

    pub(super) fn happen(&mut self, event: GameEvent, cause: Cause) -> Result<(), CommandError> {
        Ok(self.apply(Event::Game(event, cause))?)
    }

    pub(super) fn act(&mut self, action: Action, cause: Cause) -> Result<(), CommandError> {
        if !matches!(action, Action::SetWhite(_)) {
            self.check_has_times()?;
        }
        self.happen(GameEvent::Action(action), cause)
    }

    pub(super) fn check_has_times(&self) -> Result<(), CommandError> {
        if self.is_blank() { Err(no_times(self.info().option)) } else { Ok(()) }
    }

    pub(super) fn pause_if_running(&mut self, cause: Cause) -> Result<(), CommandError> {
        if self.phase() == Phase::Running { self.act(Action::Pause, cause) } else { Ok(()) }
    }

    fn toggle(&mut self, cause: Cause) -> Result<(), CommandError> {
        let action = match self.phase() {
            Phase::Ready => Action::Start,
            Phase::Running => Action::Pause,
            // A game that is over refuses this, and says how to go on.
            Phase::Paused | Phase::Over => Action::Resume,
        };
        self.act(action, cause)
    }

    fn new_game(&mut self, text: &str, cause: Cause) -> Result<(), CommandError> {
        let plan = self.plan_text(text, self.next_first())?;
        if self.phase().in_progress() {
            return Err(CommandError::Refused("a game is in progress; finish or reset it first".into()));
        }
        self.load(plan, LoadReason::New, cause);
        Ok(())
    }

    pub(super) fn reset(&mut self, reason: LoadReason, cause: Cause) -> Result<(), CommandError> {
        self.check_has_times()?;
        self.pause_if_running(cause)?;
        let plan = self.plan_again(self.game(), self.next_first());
        self.load(plan, reason, cause);
        Ok(())
    }

    /// Says which side moves first.
    pub(super) fn set_first(&mut self, first: Side, cause: Cause) -> Result<(), CommandError> {
        let sides_have_own_times = self.info().by_side && self.engine().control().has_odds();
        if sides_have_own_times && self.phase() == Phase::Ready && first != self.game().first_side() {
            self.swap_odds(first, cause);
            return Ok(());
        }
        self.act(Action::SetWhite(first), cause)
    }

    fn fix_white(&mut self, white: Side, cause: Cause) -> Result<(), CommandError> {
        if !self.is_chosen() {
            return Err(CommandError::Refused("no game is ready; choose a control first".into()));
        }
        self.set_first(self.info().kind.first_side(white), cause)?;
        self.happen(GameEvent::WhiteFixed(white), cause)
    }

    fn set_name(&mut self, side: Side, name: &str, cause: Cause) -> Result<(), CommandError> {
        let name = check_name(name)?;
        let mut names = self.info().names.clone();
        if side == self.game().white_side() {
            names.white = name.to_owned();
        } else {
            names.black = name.to_owned();
        }
        self.happen(GameEvent::Names(names), cause)
    }
}

pub(super) fn no_times(option: Option<u8>) -> CommandError {
    let option = option.unwrap_or_default();
    CommandError::InvalidControl(format!(
        "option {option:02} is manual and has no times yet; set them on the panel, or give a control such as 90+30"
    ))
}

/// Returns a player's name without the spaces around it, if the clock can take it.
pub fn check_name(name: &str) -> Result<&str, CommandError> {
    let name = name.trim();
    if name.contains(char::is_control) {
        let problem = "a name has a line break or another control character; write it on one line";
        return Err(CommandError::InvalidArgument(problem.into()));
    }
    if name.chars().nth(LONGEST_NAME).is_some() {
        let problem = format!("a name is one line of at most {LONGEST_NAME} characters; shorten it");
        return Err(CommandError::InvalidArgument(problem));
    }
    Ok(name)
}
