//! The one vocabulary of the clock: its commands, its status, its errors and its D-Bus proxy.
//!
//! The command line, D-Bus, replay scripts, the panel and the records all speak it.

mod argument;
mod board;
mod command;
mod command_table;
mod error;
mod event;
mod game_kind;
mod key;
mod property_table;
pub mod proxy;
mod score;
mod status;

pub use argument::{Amendment, Player, Toggle};
pub use board::{BoardCondition, BoardReport};
pub use command::{Command, SetAndRun};
pub use error::CommandError;
pub use game_kind::GameKind;
pub use key::Key;
pub use score::{Points, Score};
pub use status::{Names, Repair, SideStatus, Status};

#[doc(hidden)]
pub use board::BoardHealth;
#[doc(hidden)]
pub use command::{VERBS, Verb};
#[doc(hidden)]
pub use event::Cause;

#[cfg(feature = "program")]
pub(crate) use argument::{Named, OnBus, one_line, quoted};
#[cfg(feature = "program")]
pub(crate) use command::split_word;
pub(crate) use command_table::with_commands;
pub(crate) use property_table::with_properties;
