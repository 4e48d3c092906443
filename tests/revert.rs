//! Whatever is done to a game in progress, reverting again and again brings it back.

#[path = "support/saving_clock.rs"]
mod saving_clock;

use flagfall::api::{Command, Names};
use flagfall::clock::Effect;
use flagfall::engine::{Action, Game, Micros, Phase, Side};
use flagfall::record::{Record, verify};
use proptest::prelude::*;
use proptest::sample::select;
use saving_clock::{SavingClock, Step, default_setup, seeded_runner, setups, steps};

const CONTROLS: &[&str] = &[
    "5",
    "3+2",
    "2/30s+2s, 20s+2s",
    "5 vs 3",
    "20s bronstein 3s",
    "20s delay 3s",
    "4s byoyomi 3x9s",
    "4s canadian 3/30s",
    "hourglass 30s",
    "scrabble 12s",
    "option 19",
    "go 3s ing 3x9s",
    "go 2s canadian 2/20s, 3/20s",
    "20s+5 max 22s",
    "shogi 0 byoyomi 2 reserve 9x4",
    "shogi 1 stopwatch byoyomi 9",
    "scrabble 3s forfeit 1",
    "backgammon 5",
];

/// The last action before the slips. Nothing else gives seven seconds, so a revert's words can name it.
const MARK: &str = "add-time left 7s";
const MARK_IN_WORDS: &str = "0:07 added to";

/// The game as it was before the slips.
struct Marked {
    id: u64,
    names: Names,
    game: Game,
    /// How long the move that was in progress has run since.
    run_since: Micros,
}

impl Marked {
    fn now(saving: &mut SavingClock) -> Self {
        saving.run(&[MARK, "resume"]);
        let active = saving.clock.game();
        let names = active.info().names.clone();
        Self { id: active.id(), names, game: active.engine().clone(), run_since: Micros::ZERO }
    }

    fn count_wait(&mut self, saving: &SavingClock, wait: Micros) {
        let now = saving.clock.game().reading();
        let then = self.game.read(self.game.state().stamp());
        let is_same_move = now.elapsed - now.move_used == then.elapsed - then.move_used;
        // A backgammon match's next game begins the move again, and a revert joins the two parts.
        let is_begun_again = saving.clock.game().game().is_a_match() && now.turn == then.turn;
        let is_running = saving.clock.game().id() == self.id && now.phase == Phase::Running;
        if is_running && (is_same_move || is_begun_again) {
            self.run_since += wait;
        }
    }
}

fn undoes_the_mark(effect: &Effect) -> bool {
    let Effect::GameChanged(change) = effect else { return false };
    change.words.as_ref().is_some_and(|words| words.starts_with(&format!("the undoing of {MARK_IN_WORDS}")))
}

#[test]
fn repeated_revert_brings_back_the_game_less_only_the_time_of_the_move_in_progress() {
    let inputs = (setups(), select(CONTROLS), 0..6_usize, steps());
    let outcome = seeded_runner(300).run(&inputs, |(setup, control, presses, steps)| {
        let mut saving = SavingClock::fresh(setup);
        saving.run(&[&format!("new {control}"), "set-name white Cy", "set-name black Di", "start"]);
        for _ in 0..presses {
            saving.take(&Step::Wait(Micros::millis(1_700)));
            saving.run(&["press"]);
        }
        let mut marked = Marked::now(&mut saving);
        for step in &steps {
            if let Step::Wait(wait) = *step {
                marked.count_wait(&saving, wait);
            }
            // Somebody chose to go back further than the mark, so that is the game to keep.
            if saving.take(step).iter().any(undoes_the_mark) {
                marked = Marked::now(&mut saving);
            }
        }

        loop {
            let Some(next) = saving.clock.status().revert else { panic!("the game is out of reach") };
            if next.starts_with(MARK_IN_WORDS) {
                break;
            }
            let effects = saving.take(&Step::Command(Command::Revert));
            prop_assert!(!effects.is_empty(), "{} was offered and then refused", next);
        }

        let active = saving.clock.game();
        let back = active.reading();
        let marked_at = marked.game.state().stamp();
        let used = back.elapsed - marked.game.read(marked_at).elapsed;
        prop_assert!(Micros::ZERO <= used && used <= marked.run_since, "{} of {}", used, marked.run_since);
        let _ = marked.game.apply(marked_at + used, Action::Pause);
        let expected = marked.game.read(marked_at + used);
        prop_assert_eq!((active.id(), &active.info().names), (marked.id, &marked.names));
        prop_assert_eq!(active.engine().control(), marked.game.control());
        prop_assert_eq!((back.sides, back.turn, back.white), (expected.sides, expected.turn, expected.white));
        prop_assert_eq!(back.outcome, None);
        for id in saving.store.paths().game_ids() {
            let bytes = saving.store.paths().read_game(id).unwrap();
            prop_assert_eq!(verify(&Record::parse(&bytes).unwrap()), []);
        }
        Ok(())
    });
    outcome.unwrap();
}

fn count_reverts(saving: &mut SavingClock) -> usize {
    let mut count = 0;
    while saving.clock.status().revert.is_some() {
        saving.run(&["revert"]);
        count += 1;
    }
    count
}

#[test]
fn revert_reaches_back_512_actions_in_a_game_and_then_stops() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new 1", "start", "reset", "start"]).run(&["press"; 600]);
    let mut saving = saving.restarted();
    assert_eq!(count_reverts(&mut saving), 512);
    assert_eq!(saving.clock.status().sides.left.moves, 44);
}

#[test]
fn revert_reaches_back_16_played_games_however_many_were_only_set_up() {
    let mut saving = SavingClock::fresh(default_setup());
    let mut ids = Vec::new();
    for _ in 0..20 {
        saving.run(&["new 5", "start", "press"]);
        ids.push(saving.clock.status().game_id);
        saving.run(&["reset", "new 3", "new 4"]);
    }
    let mut saving = saving.restarted();
    count_reverts(&mut saving);
    assert_eq!(saving.clock.status().game_id, ids[4]);
}

#[test]
fn a_game_reopened_after_a_reboot_runs_on_the_new_boots_time_and_survives_another() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.take(&Step::Wait(Micros::hours(5)));
    saving.run(&["new 5", "start", "press", "finish 1-0"]);
    let id = saving.clock.status().game_id;
    saving.run(&["new 3", "start", "finish 0-1"]);

    saving.now = Default::default();
    let mut saving = saving.restarted_with(default_setup(), Side::Right, "boot 2");
    saving.run(&[&format!("reopen {id}"), "resume"]);
    saving.take(&Step::Wait(Micros::seconds(1)));
    let status = saving.restarted_with(default_setup(), Side::Right, "boot 2").clock.status();
    assert_eq!((status.game_id, status.state, status.result), (id, Phase::Running, None));
    assert_eq!(status.sides.right.display, "4:59");
}

#[test]
fn a_revert_is_not_offered_for_a_game_whose_record_is_gone() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new 5", "start", "press", "reset"]);
    assert!(saving.restarted().clock.status().revert_replaces_game);
    let restarted = saving.restarted_without_records();
    assert_eq!(restarted.clock.status().revert, None);
}
