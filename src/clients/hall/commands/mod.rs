//! `flagfall hall` on the command line: the link, or one command from the arbiter.

mod clocks;
mod event;
mod options;
mod printing;
mod shared_folder;
mod tables;

pub use options::HallOptions;

use super::boards::Boards;
use super::controller::HallController;
use super::desk::{Desk, Report};
use super::link;
use super::wire::HallAction;
use crate::system::config::Config;
use crate::system::{Bus, Failure, logging};
use options::{ClockTask, HallTask};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{sleep, timeout};

/// The retained states get this long to arrive.
const GATHERING: Duration = Duration::from_millis(300);
/// The clocks get at most this long to answer the roll call.
const ROLL_CALL_TIME: Duration = Duration::from_secs(2);

pub async fn run(
    config: &Config,
    HallOptions { broker, name, only, task }: HallOptions,
    bus: Bus,
) -> Result<(), Failure> {
    let Some(task) = task else {
        logging::init();
        return link::run(&config.hall, &broker, name, bus).await;
    };
    task.check(&only)?;
    if let HallTask::Clocks(ClockTask::Pairings { file, .. }) = &task
        && file.dry_run
    {
        return file.print();
    }
    let hall = HallController::open(&config.hall, &broker)?;
    let open_desk = || shared_folder::join(config, &bus).map(|config| Desk::open(&config, Arc::clone(&hall)));
    match task {
        HallTask::Status { json } => {
            gather(&hall).await?;
            printing::print_boards(&hall.boards.borrow(), &find_all(&hall, &only)?, json)
        }
        HallTask::Forget => {
            gather(&hall).await?;
            forget(&hall, &*open_desk()?, &only).await
        }
        // This may be a fire alarm, so it waits for no file.
        HallTask::Clocks(ClockTask::Pause) if only.is_empty() => {
            gather(&hall).await?;
            let Report { order, time, .. } = Report::begin("Pause all");
            printing::print_answers(
                &format!("{order} at {time}"),
                &hall.command(&[], &HallAction::Pause).await,
            )
        }
        HallTask::Clocks(task) => {
            // The file is read first, as the user who named it.
            let order = clocks::Order::of(task, config)?;
            gather(&hall).await?;
            order.give(&open_desk()?, &only).await
        }
        HallTask::Event(task) => {
            let gathered = gather(&hall).await;
            event::run(task, &open_desk()?, &hall, &only, gathered).await
        }
    }
}

/// Waits until the broker has told us of the clocks, and they have had time to speak.
async fn gather(hall: &HallController) -> Result<(), Failure> {
    let mut boards = hall.boards.subscribe();
    let mut broker_problem = hall.broker_problem.subscribe();
    tokio::select! {
        _ = boards.wait_for(|boards| boards.has_broker) => {}
        Ok(problem) = broker_problem.wait_for(Option::is_some) => {
            return Err(problem.clone().unwrap_or_default().into());
        }
    }
    sleep(GATHERING).await;
    let all_have_spoken = |boards: &Boards| boards.in_order().iter().all(|(_, board)| !board.is_silent);
    // A clock that stays silent is reported as such later.
    let _ = timeout(ROLL_CALL_TIME, boards.wait_for(all_have_spoken)).await;
    if boards.borrow().in_order().is_empty() {
        return Err(
            "no clock is linked to this broker; on each, run 'sudo systemctl enable --now flagfall-hall'"
                .into(),
        );
    }
    Ok(())
}

fn find_all(hall: &HallController, labels: &[String]) -> Result<Vec<String>, String> {
    labels.iter().map(|label| hall.find(label).map_err(|problem| format!("{label:?}: {problem}"))).collect()
}

/// A game with no result only earns a warning, since released scripts may forget a clock in mid-game.
async fn forget(hall: &HallController, desk: &Desk, labels: &[String]) -> Result<(), Failure> {
    let names = find_all(hall, labels)?;
    if let Some(name) = names.iter().find(|name| desk.status_of(name).is_some()) {
        return Err(format!("{name} still answers, and would come back at once; switch it off first").into());
    }
    hall.forget(&names).await?;
    for name in &names {
        if let Some(board) = desk.unfinished_board_on(name) {
            printing::print_note(&format!(
                "warning: {name} had the game of board {board}, which has no result; move that, or enter one"
            ));
        }
    }
    Ok(())
}
