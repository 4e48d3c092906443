//! The arbiter's desk: it follows the clocks, keeps the event, and carries out the arbiter's tasks.

mod calendar;
mod commands;
mod error;
mod follower;
mod forgetting;
mod keeping;
mod orders;
mod outlets;
mod pairing;
mod report;
mod rounds;
mod seating;
mod settings;
mod spare;
mod task;
mod view;
mod withdrawing;

pub use super::event::{GameState, Rounds, Verdict};
pub use commands::Sent;
pub use error::DeskError;
pub use report::{Failed, Report};
pub use settings::RoundSettings;
pub use task::Task;
pub use view::{EventView, GameView, RoundSummary, RoundView, View};

use super::controller::HallController;
use super::event::{Change, Ledger, Store};
use crate::clients::web::token;
use crate::clock::options::Catalogue;
use crate::system::config::Config;
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::watch;

const REPORTS_KEPT: usize = 10;

/// Owns the event in memory, and the store behind it. Only other threads wait for the store.
pub struct Desk {
    hall: Arc<HallController>,
    catalogue: Catalogue,
    folder: PathBuf,
    ledger: Arc<Mutex<Ledger>>,
    store: Mutex<Store>,
    notices: Mutex<Notices>,
    /// Tasks that change the event take turns. Orders that only start or stop clocks never wait for them.
    turn: tokio::sync::Mutex<()>,
    /// This rises whenever a [`View`] may have changed.
    pub revision: watch::Sender<u64>,
    /// This rises whenever a game's PGN may have changed.
    pub games_revision: watch::Sender<u64>,
}

/// What the arbiter is told beside the event.
#[derive(Default)]
struct Notices {
    /// Each part of the desk has its own sentences.
    problems: BTreeMap<&'static str, Vec<String>>,
    reports: VecDeque<Report>,
    revision: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    /// Reads the stored event, and begins to follow the clocks. A folder that cannot be used is shown as a problem.
    pub fn open(config: &Config, hall: Arc<HallController>) -> Arc<Self> {
        let folder = config.hall.events.clone().unwrap_or_else(|| token::own_file().with_file_name("events"));
        let ledger = Arc::default();
        let desk = Arc::new(Self {
            hall,
            catalogue: config.catalogue(),
            store: Mutex::new(Store::new(folder.clone(), Arc::clone(&ledger))),
            folder,
            ledger,
            notices: Mutex::default(),
            turn: tokio::sync::Mutex::default(),
            revision: watch::Sender::default(),
            games_revision: watch::Sender::default(),
        });
        calendar::load();
        desk.sync_here(false);
        desk.start_following();
        desk
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// An error means that nothing was done. What was done only in part is in the report.
    pub async fn run(self: &Arc<Self>, task: Task) -> Result<Report, DeskError> {
        let report = match task {
            Task::PauseAll => self.pause_all().await,
            Task::ResumeAll => self.resume_all().await,
            Task::Pause { only } => self.pause(&only).await?,
            Task::Resume { only } => self.resume(&only).await?,
            Task::Start { only } => self.start(&only).await?,
            Task::Send { only } => self.send(&only).await?,
            Task::Move { board, to } => self.move_game(&board, &to).await?,
            Task::Forget { clock } => self.forget(&clock).await?,
            Task::Result { round, board, result } => self.set_result(round, &board, result).await?,
            Task::OpenRound { number, control, game, white, pairings, byes, only } => {
                let plan = rounds::Plan { number, control, game, white, pairings, byes };
                self.open_round(plan, &only).await?
            }
            Task::CloseRound { round, unfinished } => self.close_round(round, unfinished).await?,
            Task::ReopenRound { round } => {
                self.change(format!("Reopen round {round}"), Change::ReopenRound { round }).await?
            }
            Task::DiscardRound { round } => self.discard_round(round).await?,
            Task::NewEvent { name, site } => {
                self.change("New event".into(), Change::NewEvent { name, site }).await?
            }
            Task::SetEvent { name, site } => {
                self.change("Name the event".into(), Change::SetEvent { name, site }).await?
            }
            Task::SetBroadcast { round, url } => self.set_broadcast(round, &url).await?,
        };
        let mut notices = self.notices();
        notices.reports.push_front(report.clone());
        notices.reports.truncate(REPORTS_KEPT);
        notices.revision += 1;
        drop(notices);
        self.announce();
        Ok(report)
    }

    /// Shows the arbiter a sentence about one part, such as the broadcast. None takes it away.
    pub fn set_problem(&self, part: &'static str, problem: Option<String>) {
        self.set_problems(part, problem.into_iter().collect());
    }

    fn set_problems(&self, part: &'static str, problems: Vec<String>) {
        let mut notices = self.notices();
        let old = notices.problems.insert(part, problems.clone()).unwrap_or_default();
        notices.revision += u64::from(old != problems);
        drop(notices);
        self.announce();
    }

    /// Wakes those who watch a revision, if it has risen.
    fn announce(&self) {
        let of_notices = self.notices().revision;
        let ledger = self.ledger();
        let (of_event, of_pgns) = (ledger.revision, ledger.pgn_revision);
        drop(ledger);
        for (sender, new) in
            [(&self.revision, of_event + of_notices), (&self.games_revision, of_event + of_pgns)]
        {
            sender.send_if_modified(|old| std::mem::replace(old, new.max(*old)) < new);
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    fn notices(&self) -> MutexGuard<'_, Notices> {
        lock(&self.notices)
    }
}
