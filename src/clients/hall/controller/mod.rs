//! The arbiter's end of the hall: it hears every clock, sends commands and collects the answers.

mod checks;
mod orders;

pub use orders::Answer;

use super::boards::{Board, Boards, FindError};
use super::broker::{Broker, BrokerEvent, BrokerOptions};
use super::link::NAME_CLASH;
use super::wire::{self, Reply, Topic};
use crate::system::config::HallConfig;
use crate::system::{Failure, monotonic, supervisor};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;
use tokio::sync::{broadcast, mpsc, watch};
use tracing::warn;

const CHECK_SILENCE_EVERY: Duration = Duration::from_millis(250);
const FORGETTING_TIME: Duration = Duration::from_secs(2);
const REPLY_BACKLOG: usize = 8_192;

/// Owns the arbiter's connection to the broker, and all that has been heard of the clocks through it.
pub struct HallController {
    broker: Broker,
    pub boards: watch::Sender<Boards>,
    /// This says why the broker was last lost.
    pub broker_problem: watch::Sender<Option<String>>,
    replies: broadcast::Sender<Reply>,
    /// How many orders to pause have been sent.
    pauses: AtomicUsize,
}

impl HallController {
    pub fn open(config: &HallConfig, options: &BrokerOptions) -> Result<Arc<Self>, Failure> {
        let topics = [Topic::State, Topic::Online, Topic::Pgn, Topic::Reply].map(Topic::of_every_clock);
        let (broker, events) = Broker::connect(config, options, topics.to_vec(), None)?;
        let controller = Arc::new(Self {
            broker,
            boards: watch::Sender::default(),
            broker_problem: watch::Sender::default(),
            replies: broadcast::Sender::new(REPLY_BACKLOG),
            pauses: AtomicUsize::default(),
        });
        supervisor::essential_task("hall", Arc::clone(&controller).listen(events));
        Ok(controller)
    }

    async fn listen(self: Arc<Self>, mut events: mpsc::Receiver<BrokerEvent>) {
        let mut checks = tokio::time::interval(CHECK_SILENCE_EVERY);
        loop {
            tokio::select! {
                Some(event) = events.recv() => self.update(|boards| self.hear(boards, event)),
                _ = checks.tick() => self.update(|boards| boards.silence_the_overdue(monotonic::now())),
            }
        }
    }

    /// Wakes those who watch the boards only if they would see a difference.
    fn update(&self, change: impl FnOnce(&mut Boards)) {
        self.boards.send_if_modified(|boards| {
            let before = (boards.changes, boards.has_broker);
            change(boards);
            before != (boards.changes, boards.has_broker)
        });
    }

    fn hear(&self, boards: &mut Boards, event: BrokerEvent) {
        match event {
            BrokerEvent::Connected => {
                boards.has_broker = true;
                self.broker.call_the_roll();
            }
            BrokerEvent::Lost(problem) => {
                boards.has_broker = false;
                boards.silence_all();
                self.broker_problem.send_replace(Some(problem));
            }
            BrokerEvent::Message { topic, payload, retained } => {
                self.hear_message(boards, &topic, &payload, retained)
            }
            BrokerEvent::TooLarge(topic) => {
                if let Some((name, Topic::Pgn)) = Topic::parse(&topic) {
                    boards.take_pgn(name, None);
                }
            }
        }
    }

    fn hear_message(&self, boards: &mut Boards, topic: &str, payload: &[u8], retained: bool) {
        let Some((name, topic)) = Topic::parse(topic) else { return };
        match topic {
            Topic::State if payload.is_empty() => boards.remove(name),
            Topic::State => hear_state(boards, name, payload, retained),
            Topic::Online if payload == b"false" && !retained => boards.take_will(name, monotonic::now()),
            Topic::Pgn => boards.take_pgn(name, Some(wire::harmless(&String::from_utf8_lossy(payload)))),
            Topic::Reply => {
                if let Ok(reply) = wire::from_json(payload) {
                    // Nobody is waiting for it if another arbiter sent the command.
                    let _ = self.replies.send(reply);
                }
            }
            Topic::Online | Topic::Command => {}
        }
    }

    /// Takes clocks that have gone for good off the broker, and waits until it has dropped them.
    pub async fn forget(&self, names: &[String]) -> Result<(), &'static str> {
        for name in names {
            for topic in [Topic::Pgn, Topic::Online, Topic::State] {
                self.broker.publish(topic, name, "");
            }
        }
        let mut boards = self.boards.subscribe();
        let all_are_gone = |boards: &Boards| names.iter().all(|name| boards.get(name).is_none());
        match tokio::time::timeout(FORGETTING_TIME, boards.wait_for(all_are_gone)).await {
            Ok(_) => Ok(()),
            Err(_) => Err("the broker still has them; check that this user may write their topics"),
        }
    }

    /// Returns the name of the clock that a person means.
    pub fn find(&self, label: &str) -> Result<String, FindError> {
        self.boards.borrow().find(label).map(String::from)
    }
}

fn hear_state(boards: &mut Boards, name: &str, payload: &[u8], retained: bool) {
    let Ok(state) = wire::from_json(payload) else { return };
    let is_duplicate = |boards: &Boards| boards.get(name).is_some_and(Board::is_duplicate);
    let was_duplicate = is_duplicate(boards);
    boards.take_state(name, state, retained, monotonic::now());
    if is_duplicate(boards) && !was_duplicate {
        warn!("{name}: {NAME_CLASH}");
    }
}
