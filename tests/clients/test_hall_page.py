"""The hall's page in Chromium: what it shows, and what a slip of the finger cannot do."""

import json
import re
import signal

import pytest
from hall_models import Models
from hall_page import DESK, HallPage
from phone import PHONE
from playwright.sync_api import expect
from test_following import NASTY_NAME

PROJECTOR = (1920, 1080)
GAMES = "Board,White,Black\n1,Ann Müller,Ben Okafor\n2,Cléo Roux,Łukasz Søren\n10,Eva Novák,Finn Berg"
FIRST_NAMES = ["Ann", "Ben", "Cléo", "Dan", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jun", "Kaya", "Leo", "Mira", "Noor"]
LAST_NAMES = [
    "Berg",
    "Costa",
    "Dahl",
    "Engel",
    "Faro",
    "Grün",
    "Holm",
    "Ito",
    "Jung",
    "Kaplan",
    "Lind",
    "Moss",
    "Novák",
    "Ortiz",
    "Park",
]


@pytest.fixture
def desk(hall, open_page, photograph):
    return HallPage(hall, open_page, photograph)


@pytest.fixture
def playing(desk):
    desk.open_round(GAMES, "90+30")
    desk.start_round(3)
    return desk


def states(hall):
    return [clock.status()["state"] for clock in hall.clocks.values()]


def tasks_sent_by(desk):
    tasks = []
    desk.page.on("request", lambda sent: sent.url.endswith("/desk") and tasks.append(sent.post_data_json["task"]))
    return tasks


def test_a_new_round_is_shown_first_and_needs_a_control_and_a_tap(hall, desk):
    desk.begin_round()
    tasks, send = tasks_sent_by(desk), desk.button("Send to the clocks")
    desk.sheet.get_by_label("Pairings file").set_input_files(hall.folder / "round.csv")
    expect(desk.sheet.locator("tbody td").nth(1)).to_have_text(NASTY_NAME)
    expect(desk.sheet).to_contain_text("for round 3, not round 1")
    control = desk.sheet.get_by_label("Or type a time control")
    assert (control.input_value(), control.get_attribute("placeholder")) == ("", None)
    expect(send).to_be_disabled()

    control.fill("15+10")
    expect(send).to_be_enabled()
    control.press("Enter")
    desk.sheet.get_by_label("Round number").press("Enter")
    desk.paste("Xq;White;Black\n2;Ann;Ben\n7;Cléo;Dan\n10;Eva;Finn\n11;Gus;bye")
    question = desk.sheet.locator(".questions select")
    expect(question).to_have_count(1)
    expect(send).to_be_disabled()
    question.select_option(label=question.get_by_role("option", name="Xq").inner_text())
    expect(desk.sheet.locator("tbody td:last-child")).to_have_text(["board-2", "no clock", "board-10"])
    desk.look("preview")
    assert tasks == []

    desk.tap("Send to the clocks")
    desk.reports("not-done", "2 of 3 confirmed")
    expect(desk.report).to_contain_text("Board 7")
    assert tasks == ["open_round"]
    assert [clock.status()["names"]["white"] for clock in hall.clocks.values()] == ["", "Ann", "Eva"]
    desk.tap("More for board 7")
    desk.tap("Move to a spare clock")
    desk.choose("board-1")
    desk.order("Move the game")
    assert hall.clocks["board-1"].status()["names"]["white"] == "Cléo"


def test_pause_all_means_all_whatever_else_the_page_is_doing(hall, playing):
    desk, tasks = playing, tasks_sent_by(playing)
    desk.page.get_by_role("searchbox").fill("lukasz soren")
    expect(desk.page.locator(".board:visible .label")).to_have_text(["Board 2"])
    desk.page.route(DESK, lambda route: desk.held.append(route), times=1)
    desk.tap("More for board 2")
    desk.tap("Result or forfeit")
    desk.choose("Draw")
    desk.tap("Record it")
    held = desk.next_order()

    desk.tap_pause_all()
    desk.reports("done", re.compile(r"Pause all at \d\d:\d\d:\d\d: 3 of 3 confirmed"))
    assert (states(hall), tasks) == (["paused"] * 3, ["result", "pause_all"])
    held.abort()
    expect(desk.page.locator(".report[data-kind=unknown]")).to_contain_text("may or may not")
    desk.tap("Cancel")
    desk.tap_pause_all()
    desk.reports("done", "all 3 were so already")


def test_a_board_is_paused_and_resumed_alone_whoever_paused_it(hall, playing):
    playing.open_board(2)
    playing.confirm("Pause", "paused")
    assert states(hall) == ["running", "paused", "running"]
    playing.go_back()
    hall.clocks["board-1"].run("pause")
    playing.open_board(1)
    playing.confirm("Resume", "running again")
    assert states(hall) == ["running", "paused", "running"]


def test_an_order_that_reached_nobody_never_looks_done(hall, playing):
    desk, lost = playing, playing.page.locator("#hall-lost")
    hall.stop_broker()
    expect(lost).to_contain_text("No connection to the broker")
    desk.tap_pause_all()
    desk.reports("not-done", "broker")
    desk.look("no-broker")

    # A server that hangs closes no connection, so only the page's own patience can tell.
    hall.arbiter.processes["web"].send_signal(signal.SIGSTOP)
    expect(lost).to_contain_text("No connection to the server")
    desk.tap_pause_all()
    desk.reports("unknown", "no answer")
    assert states(hall) == ["running"] * 3


def test_a_silent_board_stands_still_is_named_and_can_be_forfeited(hall, playing):
    desk, tile = playing, playing.tile("Board 1")
    shown, running = tile.locator(".clock").first, playing.tile("Board 2").locator(".clock").first
    # By now the clock has been heard from again since its start, which was its last change.
    expect(shown).to_have_text(re.compile(r"1:30:1\d"), timeout=30_000)
    hall.clocks["board-1"].stop("hall")
    expect(tile).to_contain_text(re.compile(r"Silent since \d\d:\d\d:\d\d"))
    frozen = shown.inner_text()
    assert frozen < "1:30:28"
    for _ in range(2):
        expect(running).not_to_have_text(running.inner_text())
    assert shown.inner_text() == frozen

    desk.tap_pause_all()
    desk.reports("not-done", "2 of 3 confirmed")
    expect(desk.report.locator("li")).to_contain_text(["Board 1"])
    desk.look("silent")
    desk.open_board(1)
    desk.tap("Forfeit, or move to a spare clock")
    desk.tap("Result or forfeit")
    desk.choose("Both lose by forfeit")
    desk.tap("Record it")
    expect(desk.sheet).to_be_hidden()
    desk.go_back()
    expect(tile.locator(".alert")).to_have_text("− : −")


def test_a_dead_clock_is_forgotten_only_once_its_game_has_left_it(hall, playing):
    desk = playing
    hall.add("spare-a")
    desk.wait_for_clocks()
    expect(desk.button("More for spare-a")).to_be_hidden()
    assert "still answers" in desk.refusal_of(task="forget", clock="spare-a")
    hall.clocks["board-1"].stop("hall")
    expect(desk.tile("Board 1")).to_contain_text("Silent since")
    assert "the game of board 1" in desk.refusal_of(task="forget", clock="board-1")

    desk.tap("More for board 1")
    desk.tap("Move to a spare clock")
    desk.choose("spare-a")
    desk.order("Move the game")
    desk.tap_pause_all()
    desk.reports("not-done", "3 of 4 confirmed")
    desk.tap("More for board-1")
    desk.photograph(desk.page, "hall-forget")
    desk.order("Forget this clock", "Forget board-1")
    expect(desk.tile("board-1")).to_have_count(0)
    desk.tap_pause_all()
    desk.reports("done", "all 3 were so already")

    hall.clocks["board-1"].start("hall", "--broker", hall.url, "--name", "board-1", ready="linking")
    expect(desk.tile("board-1")).to_be_visible()
    expect(desk.tile("Board 1")).to_contain_text("on spare-a")
    desk.tap("More for board 2")
    desk.tap("Move to a spare clock")
    expect(desk.sheet).to_contain_text("board-1 holds another game with no result")


def test_two_clocks_with_one_name_are_marked_on_their_board(hall, desk):
    hall.clocks["board-2"].stop("hall")
    hall.clocks["board-2"].start("hall", "--broker", hall.url, "--name", "board-1", ready="linking")
    expect(desk.tile("board-1")).to_have_attribute("data-alert", "duplicate", timeout=30_000)
    expect(desk.tile("board-1")).to_contain_text("Two clocks call themselves board-1")
    desk.look("duplicate")


def test_go_seats_black_first_and_byo_yomi_with_periods_left_is_no_time_trouble(hall, desk):
    desk.open_round(GAMES, "go 0 byoyomi 3x19")
    desk.start_round(3)
    tile = desk.tile("Board 1")
    expect(tile.locator(".name")).to_have_text(["Ben Okafor", "Ann Müller"])
    expect(tile.locator(".to-move")).to_contain_text("Ben Okafor")
    expect(tile.locator(".figures").last).to_have_text("3 periods left")
    expect(tile).to_have_attribute("data-alert", "none")
    desk.look("go")
    desk.give_result(1, "Ben Okafor wins · B+")
    expect(tile.locator(".alert")).to_have_text("B+")
    assert hall.clocks["board-1"].status()["result"] == "0-1"


def test_a_new_alert_sounds_only_when_the_sound_is_on(hall, playing):
    page = playing.page
    page.evaluate(
        "window.tones = 0; OscillatorNode.prototype.start = () => window.tones++; OscillatorNode.prototype.stop = () => {}; 0"
    )
    hall.clocks["board-1"].run("set-time left 0")
    expect(page.locator("#alert-count")).to_have_text("1 flagged")
    assert page.evaluate("window.tones") == 0
    playing.tap("Sound off")
    expect(playing.button("Sound on")).to_be_visible()
    page.wait_for_function("() => window.tones === 1")
    hall.clocks["board-2"].run("set-time left 3s")
    expect(page.locator("#alert-count")).to_have_text("2 flagged")
    assert page.evaluate("window.tones") == 2


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_the_urgent_boards_of_a_hundred_are_on_the_first_screen(empty_hall, open_page, photograph, request, size):
    empty_hall.start_broker()
    empty_hall.add("spare-a").run("new 90+30")
    desk = HallPage(empty_hall, open_page, photograph, size)
    state = json.loads(empty_hall.retained("clock/spare-a/state"))
    models = Models(empty_hall, state, [f"board-{n}" for n in range(1, 101)])
    request.addfinalizer(models.close)
    expect(desk.page.locator(".board:not(.is-stale)")).to_have_count(101)
    players = [f"{FIRST_NAMES[n % 14]} {LAST_NAMES[n % 15]}" for n in range(200)]
    rows = [f"{n + 1},{players[2 * n]},{players[2 * n + 1]}" for n in range(100)]
    desk.open_round("\n".join(["Board,White,Black", *rows]), "90+30")
    desk.start_round(100)

    for n in range(1, 101):
        left, right = ({"remaining_us": (600 + n * step % 3000) * 10**6, "moves": 20 + n % 17} for step in (397, 611))
        turn = {"active": "left" if n % 3 else "right"}
        models.change(f"board-{n}", left=left | {"rate": -bool(n % 3)}, right=right | {"rate": -(not n % 3)}, **turn)
    for n, result in [(2, "1-0"), (5, "1/2-1/2"), (9, "0-1")]:
        models.change(f"board-{n}", state="over", active=None, result=result, left={"rate": 0}, right={"rate": 0})
    models.change(
        "board-97", state="over", active=None, first_flag="left", left={"remaining_us": 0, "rate": 0, "flag": "final"}
    )
    models.change("board-88", right={"remaining_us": 41 * 10**6})
    models.switch_off("board-64")
    expect(desk.page.locator(".chip")).to_have_text(["1 flagged", "1 silent", "1 short of time"])
    expect(desk.heading).to_have_text("Round 1 · 3 of 100 in")
    for board in (97, 64, 88):
        expect(desk.tile(f"Board {board}")).to_be_in_viewport(ratio=1)
    desk.look("100")

    # One clock's press touches no other tile, but for the times that are counting.
    watch = """() => new MutationObserver((changes) => changes.forEach(({ target }) => {
        if (!target.closest(".clock")) touched.add(target.closest(".board").querySelector(".label").textContent);
    })).observe(document.querySelector("#boards"), { subtree: true, childList: true, attributes: true })"""
    desk.page.evaluate("window.touched = new Set()")
    desk.page.evaluate(watch)
    models.change("board-1", active="right", left={"rate": 0}, right={"rate": -1})
    desk.page.wait_for_function("() => touched.size > 0")
    assert desk.page.evaluate("[...touched]") == ["Board 1"]
    desk.page.mouse.wheel(0, 3000)
    desk.page.wait_for_function("() => scrollY > 0")
    desk.look("100-scrolled")


def test_a_team_events_boards_can_be_numbered_straight_through(desk):
    desk.begin_round()
    desk.paste("Board,White,Black\n1.1,Ann Berg,Ben Costa\n2.1,Cléo Dahl,Dan Engel")
    expect(desk.sheet).to_contain_text("No clock is ready")
    desk.sheet.get_by_label("Boards of a team event").select_option("rows")
    desk.type_control("90+30")
    expect(desk.sheet.locator("#preview")).to_contain_text("board-2")
    desk.order("Send to the clocks")
    assert desk.hall.clocks["board-2"].status()["names"] == {"white": "Cléo Dahl", "black": "Dan Engel"}
