//! Takes the clock's signals off the bus, and connects again whenever the bus is lost.

use super::client::{Client, ClientError};
use crate::api::{Key, Status};
use crate::system::Bus;
use crate::system::outage::Outage;
use futures_lite::{StreamExt, stream};
use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{broadcast, watch};

const RETRY_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub enum Signal {
    Status(Arc<Status>),
    Key { key: Key, down: bool },
    Screen(String),
    Lost,
}

/// Owns the subscriptions on the bus, and feeds one connection from them.
///
/// It runs as a task of its own and never waits for the client, because signals that are left on the
/// bus would stall the client's calls.
pub struct Listener {
    pub signals: broadcast::Sender<Signal>,
    pub client: watch::Sender<Option<Client>>,
    pub newest: watch::Sender<Option<Arc<Status>>>,
    outage: Outage,
}

impl Listener {
    pub fn new(backlog: usize) -> Self {
        Self {
            signals: broadcast::Sender::new(backlog),
            client: watch::Sender::default(),
            newest: watch::Sender::default(),
            outage: Outage::of("clock"),
        }
    }

    /// Returns a fresh listener that feeds the same connection.
    pub fn restarted(&self) -> Self {
        Self {
            signals: self.signals.clone(),
            client: self.client.clone(),
            newest: self.newest.clone(),
            outage: Outage::of("clock"),
        }
    }

    pub async fn run(mut self, bus: Bus) {
        loop {
            let Err(error) = self.listen(&bus).await;
            self.lose_clock(&error);
            tokio::time::sleep(RETRY_EVERY).await;
        }
    }

    async fn listen(&mut self, bus: &Bus) -> Result<Infallible, ClientError> {
        let client = Client::connect(bus).await?;
        let mut keys = client.proxy.receive_key_changed().await?;
        let mut screens = client.proxy.receive_screen_changed().await?;
        let watch = client.watch().await?;
        // A stream keeps its place, so a key cannot cancel a question to the clock.
        let mut statuses = pin!(stream::unfold(watch, async |mut watch| Some((watch.next().await, watch))));
        self.client.send_replace(Some(client));
        loop {
            tokio::select! {
                // The daemon tells of one change in this order, and speech relies on it.
                biased;
                Some(change) = keys.next() => {
                    let change = change.args()?;
                    if let Ok(key) = change.name.parse() {
                        self.send(Signal::Key { key, down: change.down });
                    }
                }
                Some(status) = statuses.next() => match status? {
                    Some(status) => self.take_status(status),
                    None => self.lose_clock(&ClientError::NoClock),
                },
                Some(change) = screens.next() => self.send(Signal::Screen(change.args()?.words.to_owned())),
            }
        }
    }

    pub fn take_status(&mut self, status: Status) {
        self.outage.end("the clock is back");
        let status = Arc::new(status);
        self.newest.send_replace(Some(Arc::clone(&status)));
        self.send(Signal::Status(status));
    }

    pub fn lose_clock(&mut self, error: &ClientError) {
        self.outage.begin(format_args!("waiting for the clock: {error}"));
        let previous = self.newest.send_replace(None);
        if previous.is_some() {
            self.send(Signal::Lost);
        }
    }

    pub fn send(&self, signal: Signal) {
        // This fails only once the connection has been dropped.
        let _ = self.signals.send(signal);
    }
}
