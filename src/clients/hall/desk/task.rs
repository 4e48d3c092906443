//! What the arbiter can ask of the desk.

use crate::api::GameKind;
use crate::clients::hall::event::Verdict;
use crate::clients::hall::pairings::{Bye, Pairing};
use crate::engine::Side;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// `only` and `board` take boards' numbers or clocks' names. A round that is left out is the present one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "task", rename_all = "snake_case")]
pub enum Task {
    NewEvent {
        name: String,
        #[serde(default)]
        site: String,
    },
    SetEvent {
        name: String,
        #[serde(default)]
        site: String,
    },
    OpenRound {
        number: Option<u32>,
        #[serde(default)]
        control: String,
        game: Option<GameKind>,
        white: Option<Side>,
        pairings: Vec<Pairing>,
        #[serde(default)]
        byes: Vec<Bye>,
        /// The round has all the pairings, but only these are sent.
        #[serde(default)]
        only: Vec<String>,
    },
    Send {
        #[serde(default)]
        only: Vec<String>,
    },
    Start {
        #[serde(default)]
        only: Vec<String>,
    },
    PauseAll,
    ResumeAll,
    Pause {
        #[serde(default)]
        only: Vec<String>,
    },
    Resume {
        #[serde(default)]
        only: Vec<String>,
    },
    Result {
        round: Option<u32>,
        board: String,
        /// None clears the result. In JSON that is an empty text.
        #[serde(deserialize_with = "verdict_or_empty")]
        result: Option<Verdict>,
    },
    Move {
        board: String,
        to: String,
    },
    /// Takes a silent clock off the hall's list.
    Forget {
        clock: String,
    },
    CloseRound {
        round: u32,
        #[serde(default)]
        unfinished: bool,
    },
    ReopenRound {
        round: u32,
    },
    DiscardRound {
        round: u32,
    },
    /// An empty address ends the broadcast.
    SetBroadcast {
        round: Option<u32>,
        url: String,
    },
}

fn verdict_or_empty<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Verdict>, D::Error> {
    let text = String::deserialize(input)?;
    (!text.is_empty()).then(|| text.parse()).transpose().map_err(D::Error::custom)
}
