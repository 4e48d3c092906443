//! The orders that start and stop clocks. None of them waits for another task.

use super::{Desk, DeskError, Report};
use crate::api::Status;
use crate::clients::hall::controller::Answer;
use crate::clients::hall::event::{Game, Round};
use crate::clients::hall::wire::HallAction;
use crate::engine::Phase;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

const NO_BROKER: &str =
    "The broker cannot be reached, so the order did not get to the clocks. Go to the boards.";
const NO_CLOCKS: &str = "No clock is linked to the hall.";

/// Names an order for the whole round, or for the boards that it is for.
pub fn title(verb: &str, round: u32, only: &[String]) -> String {
    if only.is_empty() { format!("{verb} round {round}") } else { title_for_boards(verb, only) }
}

fn title_for_boards(verb: &str, only: &[String]) -> String {
    format!("{verb} {} {}", if only.len() == 1 { "board" } else { "boards" }, only.join(", "))
}

impl Desk {
    /// Sends the actions, and says if the hall as a whole is out of reach.
    pub(super) async fn deliver(
        &self,
        actions: Vec<(String, HallAction)>,
        report: &mut Report,
    ) -> Vec<Answer> {
        let answers = self.hall.send(actions).await;
        let is_obeyed =
            !answers.is_empty() && answers.iter().all(|answer| answer.error.is_none() || answer.already);
        let boards = self.hall.boards.borrow();
        if !is_obeyed && !boards.has_broker {
            report.add_problem(NO_BROKER);
        } else if answers.is_empty() && boards.in_order().is_empty() {
            report.add_problem(NO_CLOCKS);
        }
        answers
    }

    /// Gives each clock the same order. `idle` says why no board had to be asked, if that is so.
    async fn order(&self, clocks: Vec<String>, action: HallAction, mut report: Report, idle: &str) -> Report {
        let actions = clocks.into_iter().map(|clock| (clock, action.clone())).collect();
        let answers = self.deliver(actions, &mut report).await;
        let ledger = self.ledger();
        let games = ledger.event().open_round(None).into_iter().flat_map(|round| &round.games);
        let boards: HashMap<&str, &str> = games
            .filter(|game| game.is_on_clock())
            .filter_map(|game| Some((game.clock()?, &*game.board)))
            .collect();
        for answer in &answers {
            report.count(boards.get(&*answer.name).copied().unwrap_or(&answer.name), answer);
        }
        if report.asked == 0 && report.problem.is_none() {
            report.add_problem(idle);
        }
        report
    }

    /// Every clock is asked, in the round or not, and before anything else is looked at.
    pub(super) async fn pause_all(&self) -> Report {
        let clocks =
            self.hall.boards.borrow().in_order().into_iter().map(|(name, _)| name.to_owned()).collect();
        self.order(clocks, HallAction::Pause, Report::begin("Pause all"), NO_CLOCKS).await
    }

    pub(super) async fn resume_all(self: &Arc<Self>) -> Report {
        let mut report = Report::begin("Resume all");
        self.glance().await;
        let clocks = self.paused_by_the_hall(&mut report);
        self.order(clocks, HallAction::Resume { any: false }, report, "The hall has paused no game.").await
    }

    fn paused_by_the_hall(&self, report: &mut Report) -> Vec<String> {
        let boards = self.hall.boards.borrow();
        let ledger = self.ledger();
        let moved: Vec<&Game> =
            ledger.event().games().map(|(_, game)| game).filter(|game| game.times_moved() > 0).collect();
        let mut clocks = Vec::new();
        for (name, board) in boards.in_order() {
            let Some(status) = board.state.status.as_ref().filter(|status| status.state.in_progress()) else {
                continue;
            };
            if moved.iter().any(|game| game.has_moved_from(name, status)) {
                continue;
            }
            // Only an older clock itself knows who paused it. A silent one is asked so that it is reported.
            let is_unknown = board.is_older() || board.status().is_none();
            if board.status().is_some() && status.state == Phase::Running {
                report.count_already();
            } else if is_unknown || board.state.hall_paused {
                clocks.push(name.to_owned());
            }
        }
        clocks
    }

    pub(super) async fn pause(self: &Arc<Self>, only: &[String]) -> Result<Report, DeskError> {
        self.order_boards("Pause", only, HallAction::Pause).await
    }

    pub(super) async fn resume(self: &Arc<Self>, only: &[String]) -> Result<Report, DeskError> {
        self.order_boards("Resume", only, HallAction::Resume { any: true }).await
    }

    async fn order_boards(
        self: &Arc<Self>,
        verb: &str,
        only: &[String],
        action: HallAction,
    ) -> Result<Report, DeskError> {
        if only.is_empty() {
            return Err(DeskError::NoBoards);
        }
        let report = Report::begin(title_for_boards(verb, only));
        self.glance().await;
        let clocks = only.iter().map(|label| self.clock_of(label)).collect::<Result<BTreeSet<_>, _>>()?;
        Ok(self.order(clocks.into_iter().collect(), action, report, NO_CLOCKS).await)
    }

    /// A board's number leads to the clock that has its game, which may be a spare.
    pub(super) fn clock_of(&self, label: &str) -> Result<String, DeskError> {
        let ledger = self.ledger();
        let game = ledger.event().open_round(None).and_then(|round| round.find(label)).ok();
        let clock = game.and_then(Game::clock).map(String::from);
        drop(ledger);
        clock.map_or_else(|| self.find_clock(label), Ok)
    }

    pub(super) fn find_clock(&self, label: &str) -> Result<String, DeskError> {
        self.hall.find(label.trim()).map_err(|error| DeskError::NoSuchClock(format!("{label:.80}"), error))
    }

    /// Returns None while the clock is silent.
    pub fn status_of(&self, clock: &str) -> Option<Status> {
        self.hall.boards.borrow().get(clock)?.status().cloned()
    }

    /// Finds a game by its board, by its clock, or by the clock that it would be sent to.
    pub(super) fn game_of<'a>(&self, round: &'a Round, label: &str) -> Result<&'a Game, DeskError> {
        round.find(label).or_else(|unknown| {
            let clock = self.hall.find(label).ok();
            let is_meant = |game: &&Game| {
                clock.is_some() && game.clock().is_none() && self.hall.find(&game.board).ok() == clock
            };
            round.games.iter().find(is_meant).ok_or(unknown.into())
        })
    }

    /// The games that `only` names. If it names none, they are all that have no result.
    pub(super) fn games_of<'a>(&self, round: &'a Round, only: &[String]) -> Result<Vec<&'a Game>, DeskError> {
        let named = only.iter().map(|label| Ok(&self.game_of(round, label)?.id));
        let named: BTreeSet<&String> = named.collect::<Result<_, DeskError>>()?;
        let is_meant =
            |game: &&Game| if only.is_empty() { game.result().is_none() } else { named.contains(&game.id) };
        Ok(round.games.iter().filter(is_meant).collect())
    }

    pub(super) async fn start(self: &Arc<Self>, only: &[String]) -> Result<Report, DeskError> {
        self.glance().await;
        let round = self.ledger().event().open_round(None)?.clone();
        let mut report = Report::begin(title("Start", round.number, only));
        let mut clocks = Vec::new();
        for game in self.games_of(&round, only)? {
            match game.clock() {
                clock if game.result().is_some() => {
                    report.count_failure(&game.board, clock, "it has a result; clear that first")
                }
                Some(clock) if game.is_on_clock() && !game.has_begun() => clocks.push(clock.to_owned()),
                Some(_) if game.is_on_clock() => report.count_already(),
                clock => report.count_failure(&game.board, clock, "its game is on no clock; send it again"),
            }
        }
        Ok(self.order(clocks, HallAction::Start, report, "Every game of the round has a result.").await)
    }
}
