//! The daemon's own clock and store, run in virtual time on real files, and random things to do to them.

#![allow(dead_code, reason = "each test file uses a part")]

use flagfall::api::{BoardCondition, BoardReport, Cause, Command, Key, SetAndRun, Status};
use flagfall::clock::active_game::{GameInfo, Stage};
use flagfall::clock::{Clock, ClockSetup, Effect, Input, Layout, LeverKind};
use flagfall::daemon::store::Store;
use flagfall::engine::{Micros, Side, Sides, Stamp};
use flagfall::system::config::Config;
use flagfall::system::paths::StatePaths;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use std::fs;
use tempfile::TempDir;

const COMMANDS: &str = "start,start,start,pause,resume,press,press,undo,reset,finish 1-0,reload,white right,\
    white left,fix-white right,set-turn left,set-time left 3s,add-time right 2m,set-moves left 39,\
    set-period right 2,set-overtime left 2,set freeze on,set freeze off,set sound on,set sound off,\
    set forced-counter on,set lock on,set lock off,set lock off,set-name white Ann,set-name right Bo,\
    take-back,revert,revert,revert,illegal-move white,set-illegal black 1,swap-colours,change-control 9s+1s,add-time both 1m,\
    rematch,set game go,set game chess,new backgammon 3,next-game left,new 2s ing 2x3s,new scrabble 2s forfeit 4s,\
    new 0 byoyomi 2 reserve 3x2,quickplay-bonus,toggle,set-tag Round 3,set-tag Round,set-tag WhiteElo 1500,reopen 2,reopen 3,set-name black,show-text Hello,new 5 vs 3,new option 19,new option 60,new option 60,new 8s+2s,\
    new 3s byoyomi 3x4s,new 2s canadian 6s,new hourglass 9s,new gong 3s,new scrabble 2s,new 6s delay 3s";

#[derive(Clone, Debug)]
pub enum Step {
    Command(Command),
    /// The board reports this many moves of the game on the clock.
    Board(usize),
    Key(Key, bool),
    Lever(Side),
    Wait(Micros),
    /// Play goes on with the restarted clock, so later restarts build on this one.
    Restart,
}

/// A clock that saves as the daemon does.
pub struct SavingClock {
    pub clock: Clock,
    pub store: Store,
    setup: ClockSetup,
    pub now: Stamp,
    _folder: TempDir,
}

impl SavingClock {
    pub fn fresh(setup: ClockSetup) -> Self {
        Self::start(scratch_folder(), setup, Side::Left, Stamp(1_000_000), "boot 1")
    }

    fn start(folder: TempDir, setup: ClockSetup, lever: Side, now: Stamp, boot: &str) -> Self {
        let mut store = Store::open_at(paths_in(&folder), boot.into()).unwrap();
        let clock = store.restore(setup.clone(), rocker(&setup, lever), now);
        let mut started = Self { clock, store, setup, now, _folder: folder };
        started.take(&Step::Wait(Micros::ZERO));
        started
    }

    /// Another clock, started on a copy of the files as a kill at this moment would leave them.
    pub fn restarted(&self) -> Self {
        self.restarted_with(self.setup.clone(), self.clock.game().lever(), "boot 1")
    }

    pub fn restarted_with(&self, setup: ClockSetup, lever: Side, boot: &str) -> Self {
        Self::start(self.copy_of_files(), setup, lever, self.now, boot)
    }

    pub fn restarted_without_records(&self) -> Self {
        let folder = self.copy_of_files();
        let paths = paths_in(&folder);
        for id in paths.game_ids() {
            for holder in [paths.games(), paths.live.clone()] {
                let _ = fs::remove_file(holder.join(format!("{id:06}.game")));
            }
        }
        Self::start(folder, self.setup.clone(), Side::Left, self.now, "boot 1")
    }

    fn copy_of_files(&self) -> TempDir {
        let folder = scratch_folder();
        let (from, to) = (self.store.paths(), paths_in(&folder));
        // Files move from the live folder to the card meanwhile, so the live folder goes first.
        for (from, to) in [(&from.live, &to.live), (&from.games(), &to.games()), (&from.state, &to.state)] {
            fs::create_dir_all(to).unwrap();
            for file in fs::read_dir(from).into_iter().flatten().flatten() {
                let _ = fs::copy(file.path(), to.join(file.file_name()));
            }
        }
        folder
    }

    pub fn take(&mut self, step: &Step) -> Vec<Effect> {
        let remote = Cause::Remote(Some(1_000));
        match *step {
            // Many are refused, which must change nothing either.
            Step::Command(ref command) => {
                self.store.prepare_for(command, &mut self.clock);
                let _ = self.clock.command(self.now, command, remote);
            }
            Step::Board(moves) => {
                let mut report = BoardReport::default();
                report.condition = BoardCondition::InStep;
                report.moves = ["e4", "e5", "Nf3"].into_iter().take(moves).map(String::from).collect();
                let command = Command::SetBoard(self.clock.game().id(), Box::new(report));
                self.clock.command(self.now, &command, remote).unwrap();
            }
            Step::Key(key, down) => self.clock.input(self.now, Input::Key { key, down }, Cause::Button),
            Step::Lever(up) => self.clock.input(self.now, Input::Lever(up), Cause::Lever),
            Step::Wait(time) => {
                self.now = self.now + time;
                self.clock.advance(self.now);
            }
            Step::Restart => *self = self.restarted(),
        }
        let rocker = rocker(&self.setup, self.clock.game().lever());
        let effects = self.clock.take_effects();
        self.store.save(&effects, self.clock.game(), rocker);
        assert!(self.store.prepare_to_go_back(&mut self.clock));
        // The loop's next turn writes the sign of life.
        self.store.save(&[], self.clock.game(), rocker);
        self.store.sync_if_wanted(self.clock.game());
        effects
    }

    pub fn run(&mut self, commands: &[&str]) -> &mut Self {
        for words in commands {
            self.take(&Step::Command(words.parse().unwrap()));
        }
        self
    }

    /// A game that has not begun may be on show in the list again.
    pub fn lasting_info(&self) -> GameInfo {
        GameInfo { stage: Stage::Chosen, ..self.clock.game().info().clone() }
    }

    /// The status, less what a restart is documented to change.
    pub fn lasting_status(&self) -> Status {
        let mut status = self.clock.status();
        status.revision = 0;
        let mut board = status.board.take().unwrap_or_default();
        board.condition = BoardCondition::Absent;
        status.board = Some(board);
        if self.setup.lever == LeverKind::Buttons {
            status.lever = Side::Left;
        }
        status
    }
}

/// In memory where that can be had, since thousands of syncs would make the test slow.
fn scratch_folder() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

fn paths_in(folder: &TempDir) -> StatePaths {
    StatePaths { state: folder.path().join("state"), live: folder.path().join("live") }
}

fn rocker(setup: &ClockSetup, lever: Side) -> Option<Side> {
    (setup.lever != LeverKind::Buttons).then_some(lever)
}

pub fn default_setup() -> ClockSetup {
    Config::default().clock_setup()
}

pub fn setups() -> impl Strategy<Value = ClockSetup> {
    let layouts = select(vec![Layout::Five, Layout::Four, Layout::Three]);
    let levers = select(vec![LeverKind::OneSensor, LeverKind::Buttons]);
    (layouts, levers).prop_map(|(layout, lever)| ClockSetup {
        layout,
        lever,
        unlock: layout.default_unlock(),
        ..default_setup()
    })
}

fn tap(key: Key) -> [Step; 2] {
    [Step::Key(key, true), Step::Key(key, false)]
}

pub fn steps() -> impl Strategy<Value = Vec<Step>> {
    use Key::{Accept, Left, Minus, Play, Plus, Power, Right};
    let key = || select(vec![Left, Minus, Play, Play, Plus, Plus, Right, Accept, Power]);
    let side = || select(&Side::BOTH[..]);
    let wait = || (1_000..6_000_i64).prop_map(|millis| Step::Wait(Micros::millis(millis)));
    let set_and_run = (prop::option::of(side()), any::<bool>()).prop_map(|(running, lever_presses)| {
        let times = Sides { left: Micros::seconds(300), right: Micros::seconds(4) };
        Command::SetAndRun(SetAndRun { times, running, lever_presses })
    });
    let words = select(COMMANDS.split(',').collect::<Vec<_>>());
    let gesture = prop_oneof![
        8 => words.prop_map(|words| vec![Step::Command(words.parse().unwrap())]),
        1 => set_and_run.prop_map(|command| vec![Step::Command(command)]),
        1 => (0..4_usize).prop_map(|moves| vec![Step::Board(moves)]),
        6 => key().prop_map(|key| tap(key).to_vec()),
        2 => (key(), wait()).prop_map(|(key, wait)| vec![Step::Key(key, true), wait, Step::Key(key, false)]),
        // From the list, this gives a manual option, or any option on three buttons, times with odds.
        1 => Just([Plus, Plus, Accept, Right, Plus, Accept, Right, Accept, Right, Accept, Right, Accept, Right, Accept, Right, Plus, Play].map(tap).concat()),
        3 => side().prop_map(|up| vec![Step::Lever(up)]),
        2 => wait().prop_map(|wait| vec![wait]),
        1 => Just(vec![Step::Restart]),
    ];
    prop::collection::vec(gesture, 1..40).prop_map(|gestures| gestures.concat())
}

pub fn seeded_runner(cases: u32) -> TestRunner {
    let config =
        ProptestConfig { cases, max_shrink_iters: 300, failure_persistence: None, ..Default::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
