"""A game moves to a spare clock from the last state that the hall heard."""

import pytest
from hall_wire import order, present_state, released_state, state_of
from simulated_board import SimulatedBoard
from test_following import in_step, play, start_game

OF_THE_GAME = ["control", "game", "white", "first", "names", "tags", "first_flag", "freeze", "forced_counter"]
OF_A_MATCH = ["score", "awaits_opening_roll"]
OF_A_SIDE = ["remaining_us", "moves", "period", "overtime", "byoyomi_us", "penalty_points", "illegal_moves"]


@pytest.fixture
def hall(empty_hall):
    empty_hall.start_broker()
    for name in ["board-1", "spare"]:
        empty_hall.add(name)
    empty_hall.wait_for_all()
    return empty_hall


def take_over(hall, status, after_us=0):
    reply = order(hall, "spare", "takeover", status=status, at_us=status["stamp_us"] + after_us)
    taken = hall.clocks["spare"].status()
    assert (reply["error"], reply["game_id"]) == (None, taken["game_id"])
    return taken


def carried(status):
    sides = {side: {key: status[side][key] for key in OF_A_SIDE} for side in ["left", "right"]}
    return {key: status[key] for key in OF_THE_GAME + OF_A_MATCH} | sides


def test_a_game_after_the_time_control_goes_on_and_gets_no_second_half_hour(hall):
    source, spare = hall.clocks.values()
    spare.run("new go 10", "set-tag Section B", "set-tag WhiteElo 1200")
    source.run("new 40/90+30, 30+30", "set forced-counter on", "fix-white right", "set-name white Ann")
    source.run("set-tag HallGame r2b1", "set-tag Board 1", "start", "set-moves white 39", "set-moves black 39", "press")
    status = present_state(hall, "board-1")["status"]
    assert (status["right"]["period"], status["left"]["period"]) == (2, 1)
    # The link outlives the daemon, and still tells what it showed.
    source.stop("sim")
    seen = state_of(hall, "board-1", lambda state: state["status"] is None)["last_seen"]
    assert seen["status"] == status
    run_for = seen["at_us"] - status["stamp_us"]
    taken = take_over(hall, status, run_for)
    status["left"]["remaining_us"] -= run_for
    assert run_for > 0 and carried(taken) == carried(status)
    assert (taken["state"], taken["active"]) == ("paused", "left")

    order(hall, "spare", "run", commands=["resume", "press", "press", "pause"])
    later = spare.status()
    gained = [later[side]["remaining_us"] - taken[side]["remaining_us"] for side in ["left", "right"]]
    assert gained == [1_830_000_000, 30_000_000]


@pytest.mark.parametrize(
    "commands",
    [
        "new go 1 byoyomi 5x30; start; press; pause; set-time black 0; set-time black 70s",
        "new go 1 canadian 25/10; start; pause; set-time black 0; set-overtime black 7; set-time black 3m",
        "new shogi 0 byoyomi 30 reserve 10x60; start; pause; set-time black 0; set-time black 0",
        "new scrabble 25; start; press; pause; set-time left -90s",
        "new 5 vs 3; white right; start; press; pause",
        "new 5; set freeze on; start; press; set-time right 0",
        "new go 0 byoyomi 3x30; start; pause; set-time black 0",
        "new go 1 ing 3x10; start; pause; set-time black 0; set-time black 0; set-time black 4m",
        "new go 1 ing 2x10; start; pause; set-time black 0; set-time black 0; set-time black 0",
        "new 40/120, 60; start; pause; set-time left 0",
        "new 90+30; set-name black Bo; add-time white 2m",
        "new 90+30; white right; start; press; illegal-move white; illegal-move black; illegal-move black",
        "new backgammon 5; start; press; next-game",
        "new backgammon 5; start; next-game white 2; next-game black 1; resume; press; pause",
        "new backgammon 5; start; next-game white 2; next-game black 4",
        "new backgammon 5; start; next-game black 4; next-game white 2; resume; pause",
        "new backgammon 5; start; next-game black 4; next-game white 4",
        "new backgammon 5; start; next-game black 1; next-game white 8",
    ],
)
def test_every_kind_of_game_arrives_as_it_stood(hall, commands):
    source = hall.clocks["board-1"]
    source.run(*commands.split("; "))
    status = source.status()
    taken = take_over(hall, status)
    assert carried(taken) == carried(status)
    assert (taken["state"], taken["active"], taken["alert"]) == (status["state"], status["active"], status["alert"])
    assert taken["state"] == "ready" or taken["revert"] is None


def test_an_older_clocks_game_arrives_with_its_moves(hall):
    taken = take_over(hall, released_state()["status"], 4_000_000)
    assert (taken["state"], taken["active"], taken["control"]) == ("paused", "left", "90+30")
    assert [taken[side]["remaining_us"] for side in ["left", "right"]] == [5_455_546_901, 5_459_440_891]
    assert (taken["names"]["black"], taken["board"]["moves"]) == ("Omar", ["d4", "d5"])


def test_the_spares_own_board_carries_on_from_the_moves(hall):
    spare = hall.clocks["spare"]
    board = SimulatedBoard(spare.folder / "port")
    try:
        position = start_game(spare, board)
        take_over(hall, released_state()["status"])
        position.push_san("d4")
        position.push_san("d5")
        board.arrange(position)
        in_step(spare, position)
        spare.run("resume")
        assert play(spare, board, position, "c4")["board"]["moves"] == ["d4", "d5", "c4"]
    finally:
        board.unplug()


def test_a_spare_that_is_in_use_or_a_game_that_cannot_be_carried_changes_nothing(hall):
    spare, status = hall.clocks["spare"], released_state()["status"]
    impossible = status | {"right": status["right"] | {"period": 9}}
    for commands, source, cause in [
        (["new 5"], impossible, "no such period"),
        (["new 5"], status | {"result": "1-0"}, "has a result"),
        (["start", "pause"], status, "in progress"),
    ]:
        spare.run(*commands)
        before = spare.status()
        assert cause in order(hall, "spare", "takeover", status=source, at_us=0)["error"]
        assert spare.status() | {"stamp_us": 0} == before | {"stamp_us": 0}
