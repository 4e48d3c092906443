"""A whole event from the hall's page, on real daemons, with all that can go wrong in a weekend."""

import csv
import io

from hall_page import HallPage
from pgn_readers import read_by_both
from playwright.sync_api import expect

ANN, BEN, CLEO, DAN, EVA, FINN, GUS = (
    "Ann Müller",
    "Ben Okafor",
    "Cléo Roux",
    "Dan Ivanov",
    "Eva Novák",
    "Finn Berg",
    "Gus Lind",
)
RATINGS = {ANN: 2210, BEN: 2105, CLEO: 1990, DAN: 1875, EVA: 1760, FINN: 1655, GUS: 1540}
# Each round has its games with their results, and the player who has the bye.
ROUNDS = {
    1: ([(ANN, DAN, "1-0"), (EVA, BEN, "1/2-1/2"), (CLEO, FINN, "+-")], GUS),
    2: ([(CLEO, ANN, "0-1"), (GUS, EVA, "1-0"), (BEN, DAN, "1/2-1/2")], FINN),
    3: ([(ANN, GUS, "1/2-1/2"), (BEN, CLEO, "0-1"), (FINN, EVA, "1-0")], DAN),
}


def pairings(number):
    games, bye = ROUNDS[number]
    rows = [f"{n},{white},{RATINGS[white]},{black},{RATINGS[black]}" for n, (white, black, _) in enumerate(games, 1)]
    return "\n".join(["Board,White,Rating,Black,Rating", *rows, f"4,{bye},{RATINGS[bye]},bye,"])


def times(clock):
    status = clock.status()
    return [(status[side]["remaining_us"], status[side]["moves"]) for side in ("left", "right")]


def a_forfeit_a_penalty_and_a_fire_alarm(desk, one, two, three, spare):
    desk.begin_round()
    (desk.hall.folder / "round-1.csv").write_text(pairings(1), encoding="utf-8")
    desk.sheet.get_by_label("Pairings file").set_input_files(desk.hall.folder / "round-1.csv")
    expect(desk.sheet.locator("tbody tr").first.locator("td")).to_have_text(
        ["1", f"{ANN} (2210)", f"{DAN} (1875)", "board-1"]
    )
    expect(desk.sheet).to_contain_text(f"Not playing: {GUS}")
    desk.type_control("90+30")
    desk.order("Send to the clocks", "3 of 3 confirmed")
    expect(desk.tile("spare-a")).to_contain_text("spare")

    desk.give_result(3, f"{CLEO} wins by forfeit")
    desk.start_round(2)
    assert [clock.status()["state"] == "running" for clock in (one, two, three, spare)] == [True, True, False, False]
    one.run("press", "press")
    two.run("press")

    desk.open_board(1)
    desk.tap("Illegal move", f"{DAN} (Black)")
    desk.confirm("Give the penalty", f"{ANN} (White) got 2 minutes")
    assert one.status()["right"]["illegal_moves"] == 1
    assert one.status()["left"]["remaining_us"] > 91 * 60e6
    desk.confirm("Resume", "running again")

    # The alarm goes while the arbiter has a sheet open on one board's page.
    desk.tap("Add time", f"{ANN} (White)")
    desk.tap_pause_all()
    desk.reports("done", "Pause all at")
    assert [clock.status()["state"] for clock in (one, two)] == ["paused", "paused"]
    desk.look("alarm-over-a-sheet")
    desk.page.keyboard.press("Escape")
    desk.look("board")
    desk.go_back()
    desk.tap("Resume all")
    desk.order("Resume the clocks", "2 of 2 confirmed")
    assert [clock.status()["state"] for clock in (one, two)] == ["running", "running"]

    desk.give_result(1, f"{ANN} wins · 1-0")
    assert one.status()["result"] == "1-0"
    two.run("finish 1/2-1/2")
    expect(desk.heading).to_have_text("Round 1 · 3 of 3 in")
    desk.close_round(1)


def a_dead_clock(desk, one, two, three, spare):
    desk.begin_round()
    desk.paste(pairings(2).replace(",", "\t"))
    # The preview pushes the next button down as it arrives.
    expect(desk.sheet.locator("#preview")).to_contain_text(GUS)
    desk.tap("Use 90+30, as in round 1")
    desk.order("Send to the clocks", "3 of 3 confirmed")
    desk.start_round(3)
    one.run("press", "press")
    three.run("press")
    two.run("press", "press", "press", "set-time left 41m", "pause")
    expect(desk.tile("Board 2")).to_have_attribute("data-alert", "paused")
    before = times(two)

    two.stop("hall")
    two.stop("sim")
    expect(desk.tile("Board 2")).to_contain_text("Silent since")
    desk.tap("More for board 2")
    desk.tap("Move to a spare clock")
    desk.choose("spare-a")
    desk.look("move")
    desk.order("Move the game")
    assert (times(spare), spare.status()["names"]) == (before, {"white": GUS, "black": EVA})
    expect(desk.tile("Board 2")).to_contain_text("on spare-a")
    desk.open_board(2)
    desk.confirm("Resume", "running again")
    spare.run("press", "finish 1-0")
    desk.go_back()

    # The players of board 1 set their clock up for a game of blitz as soon as they have finished.
    one.run("finish 0-1", "new 5")
    expect(desk.heading).to_have_text("Round 2 · 2 of 3 in")
    desk.tap("Close round 2")
    expect(desk.sheet).to_contain_text(f"Board 3: {BEN} – {DAN}")
    desk.look("close")
    desk.tap("Cancel")
    desk.give_result(3, "Draw")
    desk.close_round(2)


def a_dead_broker_and_a_dead_server(desk, one, two, three):
    hall, lost = desk.hall, desk.page.locator("#hall-lost")
    two.start_clock()
    two.start("hall", "--broker", hall.url, "--name", "board-2", ready="linking")
    desk.wait_for_clocks()
    desk.open_round(pairings(3), "60+30")
    desk.start_round(3)
    for clock in (one, two, three):
        clock.run("press", "press")

    hall.stop_broker()
    expect(lost).to_contain_text("No connection to the broker")
    one.run("finish 1/2-1/2")
    hall.arbiter.stop("web")
    expect(lost).to_contain_text("No connection to the server")
    two.run("finish 0-1", "reset")
    hall.start_broker()
    desk.restart_web()
    expect(desk.heading).to_have_text("Round 3 · 2 of 3 in")
    expect(lost).to_be_hidden()
    desk.wait_for_clocks()
    assert three.status()["state"] == "running"
    desk.give_result(3, f"{FINN} wins · 1-0")
    desk.close_round(3)


def check_round(desk, number):
    games, bye = ROUNDS[number]
    desk.page.get_by_role("combobox", name="Round").select_option(f"Round {number}")
    table = list(csv.DictReader(io.StringIO(desk.download(f"Round {number}: results"))))
    assert [(row["white"], row["black"], row["result"].lstrip("'")) for row in table[:3]] == games
    assert [(row["round"], row["board"]) for row in table[:3]] == [(str(number), board) for board in "123"]
    assert [(row["white"], row["result"]) for row in table[3:]] == [(bye, "bye")]

    read = read_by_both(desk.download(f"Round {number}: games"))
    assert len(read) == len(games)
    for board, ((white, black, result), game) in enumerate(zip(games, read), 1):
        expected = {"Event": "Harbour Open", "Site": "Town Hall", "Board": str(board), "White": white, "Black": black}
        expected |= {
            "WhiteElo": str(RATINGS[white]),
            "BlackElo": str(RATINGS[black]),
            "Result": result.replace("+-", "1-0"),
        }
        assert {tag: game.headers.get(tag) for tag in expected} == expected
        assert game.headers["Round"].split(".")[0] == str(number)
        assert "HallGame" not in game.headers


def test_an_event_of_three_rounds(empty_hall, open_page, photograph):
    empty_hall.start_broker()
    one, two, three, spare = (empty_hall.add(name) for name in ["board-1", "board-2", "board-3", "spare-a"])
    desk = HallPage(empty_hall, open_page, photograph)

    a_forfeit_a_penalty_and_a_fire_alarm(desk, one, two, three, spare)
    a_dead_clock(desk, one, two, three, spare)
    a_dead_broker_and_a_dead_server(desk, one, two, three)

    desk.tap("Rounds")
    desk.page.wait_for_function("() => !document.body.classList.contains('just-tapped')")
    for number in ROUNDS:
        check_round(desk, number)
    assert len(read_by_both(desk.download("All rounds: games"))) == 9
    desk.page.get_by_role("combobox", name="Round").select_option("Round 1")
    expect(desk.page.locator("#results button")).to_have_text(["1-0", "½-½", "+ : −"])
    desk.look("rounds")
