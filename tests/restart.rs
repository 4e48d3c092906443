//! Whatever is done to the clock, a restart changes only what `docs/reference/records.md` says it does.

#[path = "support/saving_clock.rs"]
mod saving_clock;

use flagfall::clock::ClockSetup;
use flagfall::engine::{Phase, Side};
use proptest::prelude::*;
use saving_clock::{SavingClock, default_setup, seeded_runner, setups, steps};

#[test]
fn a_restart_after_any_step_keeps_the_whole_status() {
    let outcome = seeded_runner(40).run(&(setups(), steps()), |(setup, steps)| {
        let mut saving = SavingClock::fresh(setup);
        for step in &steps {
            saving.take(step);
            let restarted = saving.restarted();
            prop_assert_eq!(restarted.lasting_status(), saving.lasting_status(), "after {:?}", step);
            // This holds the facts that the status leaves out, such as whether the lever presses.
            prop_assert_eq!(restarted.lasting_info(), saving.lasting_info(), "after {:?}", step);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn after_a_restart_or_a_reboot_an_option_is_on_show_again_with_its_names_and_sides() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["set-name white Ann", "new option 19", "white right"]);
    assert!(!saving.restarted().clock.game().is_chosen());
    let rebooted = saving.restarted_with(default_setup(), Side::Left, "boot 2");
    assert!(!rebooted.clock.game().is_chosen());
    assert_eq!(rebooted.lasting_status(), saving.lasting_status());
}

#[test]
fn a_change_of_game_before_the_start_can_still_be_undone_after_a_restart() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new 5", "set game go", "start"]);
    assert_eq!(saving.restarted().clock.status().revert.as_deref(), Some("the change of game"));
}

#[test]
fn an_earlier_set_up_comes_back_with_the_events_tags_as_they_are_now() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new 3+2", "new 5", "set-tag Round 3", "revert"]);
    assert_eq!(saving.clock.status().tags["Round"], "3");
    assert_eq!(saving.restarted().lasting_status(), saving.lasting_status());
}

#[test]
fn a_program_keeps_the_clock_through_a_restart_but_not_a_reboot() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new option 60"]);
    assert!(saving.restarted().clock.status().pc_controlled);
    assert!(!saving.restarted_with(default_setup(), Side::Left, "boot 2").clock.status().pc_controlled);
}

#[test]
fn after_a_reboot_the_list_is_at_the_last_option_used_and_not_the_last_looked_at() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new option 15", "key power down", "key power up", "key plus down", "key plus up"]);
    assert_eq!(saving.restarted().clock.status().option, Some(16));
    assert_eq!(saving.restarted_with(default_setup(), Side::Left, "boot 2").clock.status().option, Some(15));
}

#[test]
fn a_rocker_moved_while_a_game_was_waiting_moves_white() {
    let mut saving = SavingClock::fresh(default_setup());
    saving.run(&["new 5 vs 3"]);
    let status = saving.restarted_with(default_setup(), Side::Right, "boot 1").clock.status();
    assert_eq!(
        (status.state, status.white, status.sides.right.display.as_str()),
        (Phase::Ready, Side::Right, "5:00")
    );
}

#[test]
fn a_waiting_game_is_made_anew_when_the_config_gives_its_option_another_meaning() {
    let with_preset = |control: &str| ClockSetup {
        presets: vec![flagfall::clock::options::Preset {
            name: "Club".into(),
            control: control.parse().unwrap(),
            kind: None,
        }],
        ..default_setup()
    };
    let mut saving = SavingClock::fresh(with_preset("7+4"));
    saving.run(&["set-name white Ann", "new Club"]);
    assert_eq!(saving.restarted().clock.status().option, Some(61));
    let status = saving.restarted_with(with_preset("9+4"), Side::Left, "boot 1").clock.status();
    assert_eq!((status.option, status.names.white.as_str()), (Some(1), "Ann"));
}
