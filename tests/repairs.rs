//! Worked examples of each repair, run through `flagfall replay`.

#[path = "support/replay.rs"]
mod replay;

use replay::{after, refusal, replay_with};
use serde_json::{Value, json};

/// The state, who is to move, and each side's time and moves.
fn face(status: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let side = |side: &str| format!("{} ({})", text(&status[side]["display"]), status[side]["moves"]);
    format!("{} {}: {} {}", text(&status["state"]), text(&status["active"]), side("left"), side("right"))
}

/// White has moved after 10 s, and Black has thought for 5 s.
const BLITZ: &str = "0 new 3+2; 0 start; 10 press";

#[test]
fn each_repair_leaves_the_clock_as_described_and_a_revert_undoes_it() {
    for (repair, expected, words) in [
        ("take-back", "paused left: 2:52 (0) 3:02 (0)", "the take-back of White's press"),
        ("illegal-move white", "paused left: 2:52 (0) 4:02 (0)", "the penalty for White's illegal move"),
        ("illegal-move black", "paused right: 3:54 (1) 2:57 (0)", "the penalty for Black's illegal move"),
        ("set-illegal black 1", "paused right: 2:54 (1) 2:57 (0)", "Black's illegal moves set to 1"),
        ("add-time both 1m", "paused right: 3:54 (1) 3:57 (0)", "1:00 added to both players"),
        ("change-control 15+10", "paused right: 2:54 (1) 2:57 (0)", "the change of control to 15+10"),
        ("swap-colours", "paused right: 2:54 (0) 2:57 (0)", "the swap of colours"),
        ("set-name black Bo", "paused right: 2:54 (1) 2:57 (0)", "the change of Black's name"),
        ("finish 1-0", "over -: 2:54 (1) 2:57 (0)", "the result 1-0"),
        ("reset", "ready -: 3:02 (0) 3:02 (0)", "the reset of game 2"),
    ] {
        let mut before = after(&format!("{BLITZ}; 15 pause"));
        let repaired = after(&format!("{BLITZ}; 15 pause; 20 {repair}"));
        assert_eq!((face(&repaired).as_str(), &repaired["revert"]), (expected, &json!(words)));
        let reverted = after(&format!("{BLITZ}; 15 pause; 20 {repair}; 25 revert"));
        for key in ["revision", "stamp_us"] {
            before[key] = reverted[key].clone();
        }
        assert_eq!(reverted, before, "{repair}");
    }
}

#[test]
fn a_corrected_count_of_illegal_moves_decides_which_is_the_second() {
    let corrected = format!("{BLITZ}; 11 set-illegal white 1; 12 take-back");
    let status = after(&corrected);
    assert_eq!(json!([status["left"]["illegal_moves"], status["alert"]]), json!([1, null]));
    let again = after(&format!("{corrected}; 13 illegal-move white"));
    assert!(again["alert"].as_str().unwrap().starts_with("White has made a second illegal move"));

    let pardoned = format!("{BLITZ}; 11 illegal-move white; 12 set-illegal white 0; 13 illegal-move white");
    assert_eq!(after(&pardoned)["alert"], json!(null));
    assert!(after(&format!("{BLITZ}; 11 set-illegal white 2"))["alert"].is_string());
    assert!(refusal(&format!("{BLITZ}; 11 set-illegal white 1000")).contains("from 0 to 999"));
}

#[test]
fn nothing_goes_back_past_a_move_from_another_clock() {
    let carried = format!("{BLITZ}; 11 pause; 12 set-time white 1m; 13 carried-over");
    let played_on = format!("{carried}; 14 resume; 15 press; 16 add-time white 5s; 17 revert; 18 revert");
    for game in [carried, played_on] {
        let status = after(&game);
        assert_eq!(json!([status["revert"], status["take_back"]]), json!([null, null]));
        assert_eq!(status["left"]["display"], "1:00");
        for (command, problem) in
            [("revert", "nothing to undo"), ("take-back", "no press"), ("undo", "no press")]
        {
            assert!(refusal(&format!("{game}; 20 {command}")).contains(problem), "{command}");
        }
    }
}

#[test]
fn a_take_back_keeps_a_penalty_that_undo_drops() {
    let penalised = format!("{BLITZ}; 12 add-time black 2m; 13 set-name white Ann");
    let taken_back = after(&format!("{penalised}; 15 take-back"));
    assert_eq!(face(&taken_back), "paused left: 2:52 (0) 5:02 (0)");
    let undone = after(&format!("{penalised}; 15 undo"));
    assert_eq!(face(&undone), "paused left: 2:52 (0) 3:02 (0)");
    assert_eq!([&taken_back["names"]["white"], &undone["names"]["white"]], ["Ann", "Ann"]);
}

#[test]
fn take_backs_in_a_row_apply_a_penalty_once() {
    let status = after(&format!("{BLITZ}; 14 press; 16 illegal-move black; 17 take-back"));
    assert_eq!(face(&status), "paused left: 3:52 (0) 3:02 (0)");
    assert_eq!((&status["right"]["illegal_moves"], &status["take_back"]), (&json!(1), &Value::Null));
}

#[test]
fn time_used_since_a_penalty_stays_used_and_can_drop_the_flag() {
    let penalised = format!("{BLITZ}; 12 add-time black 2m");
    assert_eq!(face(&after(&format!("{penalised}; 42 revert"))), "paused right: 2:54 (1) 2:30 (0)");
    assert_eq!(after(&format!("{penalised}; 200 revert"))["first_flag"], "right");
}

#[test]
fn revert_passes_over_start_pause_and_resume_and_keeps_whites_side() {
    let status = after("0 new 5; 0 add-time left 1m; 1 white right; 2 start; 6 pause; 7 resume; 8 revert");
    assert_eq!(
        (face(&status).as_str(), &status["white"]),
        ("paused right: 5:00 (0) 4:55 (0)", &json!("right"))
    );
}

#[test]
fn a_new_game_and_a_name_given_before_any_game_can_be_reverted() {
    let back = after(&format!("{BLITZ}; 11 finish 1-0; 12 new 5; 13 new 7; 14 revert; 15 revert"));
    assert_eq!((&back["control"], &back["result"]), (&json!("3+2"), &json!("1-0")));
    let unnamed = after("0 set-name white Ann; 1 revert");
    assert_eq!((&unnamed["names"]["white"], &unnamed["revert"]), (&json!(""), &Value::Null));
}

#[test]
fn the_penalty_follows_the_class_of_the_game() {
    for (control, minutes) in [
        ("59", 1),
        ("60", 2),
        ("30+29", 1),
        ("30+30", 2),
        ("55 delay 5", 2),
        ("60 vs 5", 2),
        ("40/45, 15", 2),
    ] {
        assert_eq!(after(&format!("0 new {control}"))["penalty_us"], minutes * 60_000_000, "{control}");
    }
}

#[test]
fn a_second_illegal_move_says_that_it_loses_and_sets_no_result() {
    let once = format!("{BLITZ}; 11 illegal-move white");
    assert_eq!(after(&once)["alert"], Value::Null);
    let twice = format!("{once}; 12 resume; 13 press; 14 illegal-move white");
    let status = after(&twice);
    assert!(status["alert"].as_str().unwrap().starts_with("White has made a second illegal move"));
    assert_eq!((&status["left"]["illegal_moves"], &status["result"]), (&json!(2), &Value::Null));
    assert_eq!(
        status["repairs"][1],
        json!({"what": "the penalty for White's illegal move", "by": "remote", "move": 1})
    );
    assert_eq!(after(&format!("{twice}; 15 revert"))["alert"], Value::Null);
}

#[test]
fn a_changed_control_takes_periods_from_the_moves_and_never_pays_them() {
    let paused =
        "0 new 90; 0 start; 60 pause; 60 set-moves left 40; 60 set-moves right 39; 60 set-turn right";
    let changed = format!("{paused}; 61 change-control 40/90+30, 30+30");
    let status = after(&changed);
    assert_eq!(face(&status), "paused right: 1:29:00 (40) 1:30:00 (39)");
    assert_eq!([&status["left"]["period"], &status["right"]["period"]], [2, 1]);
    assert!(status["revert"].as_str().unwrap().ends_with("which put White in period 2 with no time added"));
    let played_on = after(&format!("{changed}; 62 resume; 62 press; 62 press"));
    assert_eq!(face(&played_on), "running right: 1:29:30 (41) 2:00:30 (40)");
}

#[test]
fn a_take_back_keeps_a_change_of_control_and_of_colours() {
    let status = after(&format!("{BLITZ}; 11 pause; 12 change-control 5+7; 13 swap-colours; 14 take-back"));
    assert_eq!((&status["control"], &status["white"]), (&json!("5+7"), &json!("right")));
    assert_eq!(face(&status), "paused left: 2:52 (0) 3:02 (0)");
}

#[test]
fn after_a_swap_black_is_a_move_behind_only_when_to_move() {
    let named = "0 new 5; 0 set-name white Ann; 0 start; 1 press; 2 press; 3 press; 4 press";
    let status = after(&format!("{named}; 4 pause; 5 swap-colours"));
    assert_eq!(face(&status), "paused left: 4:58 (1) 4:58 (2)");
    assert_eq!((&status["white"], &status["names"]["white"]), (&json!("right"), &json!("Ann")));
    assert_eq!(
        face(&after(&format!("{named}; 4 press; 4 pause; 5 swap-colours"))),
        "paused right: 4:58 (2) 4:58 (2)"
    );
}

#[test]
fn swapping_back_costs_no_move() {
    let status = after(&format!("{BLITZ}; 11 press; 12 press; 13 pause; 14 swap-colours; 15 swap-colours"));
    assert_eq!(
        (face(&status).as_str(), &status["white"]),
        ("paused right: 2:55 (2) 3:02 (1)", &json!("left"))
    );
}

#[test]
fn a_take_back_takes_its_press_out_of_a_corrected_move_count() {
    let status = after(&format!("{BLITZ}; 11 set-moves left 21; 11 set-moves right 20; 12 take-back"));
    assert_eq!(face(&status), "paused left: 2:52 (20) 3:02 (20)");
}

#[test]
fn the_quickplay_bonus_lasts_for_this_game_alone() {
    let claimed = "0 new 55; 0 start; 10 press; 30 quickplay-bonus";
    let status = after(claimed);
    assert_eq!(face(&status), "paused right: 56:55 (1) 54:45 (0)");
    assert_eq!(
        json!([status["control"], status["quickplay_bonus"], status["penalty_us"]]),
        json!(["55+5", false, 60_000_000])
    );
    assert_eq!(after(&format!("{claimed}; 40 resume; 41 press"))["right"]["display"], "54:49");
    assert_eq!(after(&format!("{claimed}; 40 reset"))["control"], after("0 new 55")["control"]);
}

#[test]
fn the_quickplay_bonus_is_offered_only_in_a_last_period_without_one() {
    for (game, is_offered) in [
        ("0 new 5", false),
        ("0 new 5; 0 start", true),
        ("0 new 5+3; 0 start", false),
        ("0 new 5 delay 3; 0 start", false),
        ("0 new 1, 5; 0 start", false),
        ("0 new 1, 5; 0 start; 61 pause", true),
        ("0 new 1; 0 start; 61 pause", false),
    ] {
        assert_eq!(after(game)["quickplay_bonus"], is_offered, "{game}");
    }
}

#[test]
fn a_reopened_game_is_paused_and_a_revert_gives_both_games_back() {
    let reopened = format!("{BLITZ}; 15 finish 1-0; 16 new 5; 17 start; 18 finish 0-1; 19 reopen 2");
    let status = after(&reopened);
    assert_eq!(
        (face(&status).as_str(), &status["result"]),
        ("paused right: 2:54 (1) 2:57 (0)", &Value::Null)
    );
    assert_eq!(after(&format!("{reopened}; 20 revert"))["result"], "0-1");
    assert_eq!(after(&format!("{reopened}; 20 revert; 21 revert; 22 revert"))["result"], "1-0");
}

#[test]
fn a_repair_that_does_not_fit_says_why_and_leaves_the_clock_running() {
    for (command, why) in [
        ("take-back", "no press to take back"),
        ("revert", "nothing to undo"),
        ("change-control 5", "pause it first"),
        ("swap-colours", "pause it first"),
        ("quickplay-bonus", "without a bonus"),
        ("reopen 1", "in progress"),
    ] {
        let script = format!("0 new 3+2\n0 start\n1 {command}\n1 status");
        let output = replay_with(&[], script);
        assert!(String::from_utf8_lossy(&output.stderr).contains(why), "{command}");
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["state"], "running");
    }
    assert!(refusal("0 reopen 9").contains("no readable record of game 9"));
    assert!(refusal("0 set-name white A\tB").contains("write it on one line"));
}

#[test]
fn a_bronstein_delay_is_whole_again_after_a_correction_below_it() {
    let corrected =
        "0 new 5 bronstein 5; 0 start; 10 press; 11 pause; 11 set-time left 3s; 11 resume; 12 press";
    assert_eq!(after(corrected)["left"]["remaining_us"], 5_000_000);
    assert_eq!(after(&format!("{corrected}; 13 press"))["left"]["remaining_us"], 5_000_000);
}

#[test]
fn a_player_with_no_move_is_late_from_the_default_time_until_moving() {
    let config = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&config, "[clock]\ndefault_time = '15m'").unwrap();
    let script = "0 new 90\n0 start\n60 press\n899 status\n900 status\n950 press\n951 status";
    let output = replay_with(&["--config", config.path().to_str().unwrap()], script);
    let seen: Vec<Value> =
        String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(json!([seen[0]["late"], seen[1]["late"], seen[2]["late"]]), json!([null, "right", null]));
    assert_eq!(seen[1]["alert"], "Black has made no move within the default time of 15:00.");
    assert_ne!(seen[0]["revision"], seen[1]["revision"]);
}
