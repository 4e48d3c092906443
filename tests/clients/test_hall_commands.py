"""An arbiter's evening on the command line, with no web service and no event made first."""

import csv
import io
import json
import os
import re
import tempfile
from pathlib import Path

import pytest
from desk import eventually
from hall_wire import released_state
from pgn_readers import read_by_both

FIRST = ["1,Ann,Bo", "2,Cy,Di", "10,Ed,Flo"]
SECOND = ["1,Di,Ann", "2,Flo,Cy"]


def attempt(hall, *words):
    return hall.arbiter.attempt("hall", "--config", "flagfall.toml", "--broker", hall.url, *words)


def run(hall, *words):
    done = attempt(hall, *words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def refusal(hall, *words):
    done = attempt(hall, *words)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stderr


def table(hall, rows):
    path = hall.folder / "pairings.csv"
    path.write_text("\n".join(["Board,White,Black", *rows]))
    return str(path)


def results(hall, *words):
    rows = csv.DictReader(io.StringIO(run(hall, "results", "--csv", *words).removeprefix("\ufeff")))
    return [(row["board"], row["white"], row["result"].lstrip("'")) for row in rows]


def games(hall, *words):
    return [(game.headers["White"], game.headers["Result"]) for game in read_by_both(run(hall, "pgn", *words))]


def whites(hall):
    return [clock.status()["names"]["white"] for clock in hall.clocks.values()]


def states(hall):
    return [clock.status()["state"] for clock in hall.clocks.values()]


def test_the_next_pairings_close_a_round_only_when_every_result_is_in(hall):
    one, two, ten = hall.clocks.values()
    run(hall, "set", "25+10")
    run(hall, "pairings", table(hall, FIRST))
    started = attempt(hall, "start")
    assert started.stdout.split() == ["board-1", "confirmed", "board-2", "confirmed", "board-10", "confirmed"]
    assert re.search(r"Start at \d\d:\d\d:\d\d: 3 of 3 confirmed", started.stderr)
    one.run("finish 1-0", "reset")
    two.run("set-time white 0")
    error = refusal(hall, "pairings", table(hall, SECOND))
    assert "boards 2, 10" in error and "flagfall hall close --unfinished" in error
    assert whites(hall) == ["", "Cy", "Ed"]
    assert run(hall, "results").splitlines()[0] == "Round 1 (open): 1 of 3 in"

    run(hall, "result", "0-1", "--only", "2")
    ten.run("finish 1/2-1/2", "new 5")
    assert "80" in refusal(hall, "pairings", table(hall, ["1,Di," + "A" * 81]))
    assert run(hall, "rounds") == "Round 1 (open): 3 of 3 in\n"
    run(hall, "pairings", table(hall, SECOND))
    run(hall, "start")
    assert states(hall) == ["running", "running", "ready"]
    assert one.status()["control"] == "25+10"
    assert games(hall) == [("Di", "*"), ("Flo", "*")]
    assert games(hall, "--round", "1") == [("Ann", "1-0"), ("Cy", "0-1"), ("Ed", "1/2-1/2")]
    assert run(hall, "rounds").splitlines() == ["Round 1 (closed): 3 of 3 in", "Round 2 (open): 0 of 2 in"]


def test_pairings_that_are_sent_again_mend_the_open_round(hall):
    one, two, _ = hall.clocks.values()
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    one.run("new 1")
    run(hall, "pairings", table(hall, FIRST))
    assert one.status()["control"] == "5"
    run(hall, "pairings", table(hall, ["1,Bo,Ann", "2,Cy,Di"]))
    assert results(hall) == [("1", "Bo", ""), ("2", "Cy", "")]
    run(hall, "pairings", table(hall, ["10,Gus,Hal"]))
    run(hall, "set", "15+10")
    run(hall, "start", "--only", "1,10")

    corrected = table(hall, ["1,Nobody,Ann", "2,Di,Cy"])
    assert "77" in refusal(hall, "pairings", corrected, "--only", "2,77")
    assert "under way" in refusal(hall, "pairings", corrected, "--only", "1")
    assert whites(hall) == ["Bo", "Cy", "Gus"]
    assert hall.order("pairings", corrected, "--only", "2") == {"board-2": "confirmed"}
    assert (whites(hall), two.status()["control"]) == (["Bo", "Di", "Gus"], "15+10")
    assert results(hall, "--round", "all") == [("1", "Bo", ""), ("2", "Di", ""), ("10", "Gus", "")]


def test_a_clock_that_missed_a_correction_does_not_start_the_wrong_game(hall):
    two = hall.clocks["board-2"]
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    two.stop("hall")
    assert "board-2" in refusal(hall, "pairings", table(hall, ["1,Ann,Bo", "2,Di,Cy", "10,Ed,Flo"]))
    two.start("hall", "--broker", hall.url, "--name", "board-2", ready="linking")
    hall.wait_for_all()
    assert "send that again" in hall.order("start")["board-2"]
    run(hall, "send")
    run(hall, "start", "--only", "2")
    assert (whites(hall)[1], states(hall)) == ("Di", ["running"] * 3)


def test_blitz_after_a_finished_round_keeps_that_round(hall):
    run(hall, "pairings", table(hall, FIRST[:1]), "--control", "25+10")
    run(hall, "start")
    run(hall, "finish", "1-0", "--only", "1")
    assert "has a result" in refusal(hall, "start")
    run(hall, "set", "3+2")
    run(hall, "start")
    assert states(hall) == ["running"] * 3
    eventually("the clocks' own games", lambda: run(hall, "pgn").count('[FlagfallControl "3+2"]') == 3)
    assert games(hall, "--round", "1") == [("Ann", "1-0")]


def test_the_commands_do_what_the_page_does(hall):
    one, two, ten = hall.clocks.values()
    run(hall, "event", "Winter", "Open", "--site", "Leeds")
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    run(hall, "discard", "1")
    run(hall, "pairings", table(hall, FIRST[:2]), "--control", "90+30")
    assert "77" in refusal(hall, "forfeit", "white", "--only", "2,77")
    assert "0 of 2 in" in run(hall, "rounds")
    assert re.match(r"Result -- on board 2 at [\d:]{8}: 1 of 1 confirmed", run(hall, "forfeit", "both", "--only", "2"))
    run(hall, "start")
    assert states(hall) == ["running", "ready", "ready"]

    one.run("press")
    assert "--only" in refusal(hall, "run", "illegal-move", "white")
    run(hall, "run", "--only", "1", "illegal-move", "white")
    assert one.status()["left"]["illegal_moves"] == 1
    assert "did not confirm: board-1" in refusal(hall, "resume", "--only", "1")
    run(hall, "resume", "--any", "--only", "1")
    run(hall, "pause", "--only", "1")
    one.stop("hall")
    run(hall, "move", "1", "board-10")
    assert hall.order("resume", "--any", "--only", "1") == {"board-10": "confirmed"}
    assert (ten.status()["names"]["white"], ten.status()["state"]) == ("Ann", "running")

    assert "--only" in refusal(hall, "close", "--only", "1")
    assert "--unfinished" in refusal(hall, "close")
    run(hall, "close", "--unfinished")
    hall.stop_broker()
    run(hall, "reopen", "1")
    run(hall, "result", "clear", "--only", "2")
    run(hall, "result", "-+", "--only", "2")
    assert results(hall) == [("1", "Ann", ""), ("2", "Cy", "-+")]
    assert '[Event "Winter Open"]\n[Site "Leeds"]' in run(hall, "pgn")
    assert two.status()["state"] == "ready"


def test_a_board_that_does_not_exist_fails_every_command(hall):
    for words in [["status"], ["pgn"], ["start"], ["pause"], ["set", "5"], ["pairings", table(hall, FIRST)]]:
        assert "77" in refusal(hall, *words, "--only", "77")
    assert (run(hall, "rounds"), whites(hall)) == ("", [""] * 3)


def test_no_escape_sequence_reaches_the_terminal(hall):
    hall.mosquitto("pub", "clock/old/state", "-r", "-m", json.dumps(released_state()))
    hall.mosquitto("pub", "clock/old/pgn", "-r", "-m", '[White "Ida\x1b[2J\x9b2J"]\n\n{\x1b]0;title\x07} *')
    printed = run(hall, "pgn")
    assert "Ida" in printed and not set(printed) & set("\x1b\x9b\x07")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_root_leaves_the_events_to_the_owner_of_their_folder(hall):
    service = 64_321
    with tempfile.TemporaryDirectory() as state:
        os.chown(state, service, service)
        hall.arbiter.configure(f"hall.events = '{state}/events'")
        run(hall, "pairings", table(hall, FIRST), "--control", "5")
        owners = {path.name: path.stat().st_uid for path in Path(state).rglob("*")}
    assert "event.json" in owners and set(owners.values()) == {service}


def test_players_who_turn_up_after_a_forfeit_keep_their_game_and_its_result(hall):
    one = hall.clocks["board-1"]
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    run(hall, "forfeit", "black", "--only", "1")
    run(hall, "start")
    one.run("start", "press")
    run(hall, "result", "1-0", "--only", "2,10")
    assert "did not confirm: board-1" in refusal(hall, "pairings", table(hall, SECOND))
    assert (one.status()["state"], one.status()["names"]["white"]) == ("running", "Ann")

    one.run("finish 0-1")
    run(hall, "reopen", "1")
    run(hall, "result", "clear", "--only", "1", "--round", "1")
    assert results(hall, "--round", "1")[0] == ("1", "Ann", "0-1")
    assert one.status()["result"] == "0-1"


def test_pairings_that_are_withdrawn_leave_their_clocks(hall):
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    run(hall, "pairings", table(hall, SECOND))
    assert whites(hall) == ["Di", "Flo", ""]
    run(hall, "discard", "1")
    assert whites(hall) == ["", "", ""]
    assert [clock.status()["tags"] for clock in hall.clocks.values()] == [{}, {}, {}]


def test_mixed_controls_and_a_result_after_the_close_are_pointed_out(hall):
    hall.clocks["board-2"].run("new 25+10")
    assert "different controls" in attempt(hall, "pairings", table(hall, FIRST)).stderr
    run(hall, "start")
    run(hall, "close", "--unfinished")
    assert "until you reopen it" in attempt(hall, "finish", "0-1", "--only", "2").stderr


def test_a_game_that_was_finished_without_a_result_does_not_hold_up_the_next_round(hall):
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    run(hall, "start")
    run(hall, "finish", "*", "--only", "1,2,10")
    run(hall, "pairings", table(hall, SECOND))
    assert results(hall, "--round", "1") == [("1", "Ann", ""), ("2", "Cy", ""), ("10", "Ed", "")]


def test_forget_refuses_a_clock_that_answers_and_names_a_game_left_without_one(hall):
    run(hall, "pairings", table(hall, FIRST), "--control", "5")
    assert "still answers" in refusal(hall, "forget", "--only", "2")
    hall.clocks["board-2"].stop("hall")
    done = attempt(hall, "forget", "--only", "2")
    assert (done.returncode, "had the game of board 2" in done.stderr) == (0, True)
    assert "board-2" not in run(hall, "status")
