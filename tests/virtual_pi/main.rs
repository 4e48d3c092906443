//! The release binary under systemd on an emulated Raspberry Pi. See docs/reference/testing.md.
//!
//! `scripts/test` runs the tests in `game`; `scripts/test --long` runs them all.

mod advice;
#[path = "../support/building.rs"]
mod building;
mod card;
mod clients;
mod clock;
mod doctor;
mod faults;
mod first_run;
mod game;
mod hall;
mod ledger;
mod levers;
mod package;
mod panel;
mod reading;
mod records;
mod recovery;
mod rig;
mod self_install;
mod shutdown;
mod spi;
mod systems;
mod usb;
