"""`flagfall speech` with the real espeak-ng and aplay. ALSA's file output stands in for headphones."""

import array
import os
import signal
import subprocess
from pathlib import Path

import pytest
from desk import BINARY, eventually


class Listener:
    """Someone who has only their hands and ears."""

    def __init__(self, desk, config):
        self.desk = desk
        desk.configure(f"[speech]\n{config}")
        command = [BINARY, "--session", "speech", "--config", "flagfall.toml", "--print"]
        with open(desk.folder / "said", "w") as said:
            desk.processes["speech"] = subprocess.Popen(command, env=desk.env, cwd=desk.folder, stdout=said)
        self.heard = 0

    def listen(self):
        def next_line():
            return (self.desk.folder / "said").read_text().split("\n")[:-1][self.heard : self.heard + 1]

        (line,) = eventually("words", next_line)
        self.heard += 1
        return line.removeprefix("both: ")

    def push(self, key):
        self.desk.run(f"key {key} down", f"key {key} up")
        return self.listen()

    def push_until(self, key, words):
        for _ in range(12):
            if words in (said := self.push(key)):
                return said
        pytest.fail(f"never heard {words!r}")


def output(name):
    return f"'file:FILE={name},FORMAT=raw'"


def loudness(path, earlier=b""):
    """The peak in each ear, once half a second of other sound than the earlier is there."""
    sound = eventually(
        path.name,
        lambda: (
            path.exists() and len(data := path.read_bytes()) > 44_000 and data[:44_000] != earlier[:44_000] and data
        ),
    )
    samples = array.array("h", sound[: len(sound) // 4 * 4])
    return max(samples[::2]), max(samples[1::2])


def test_a_manual_option_is_set_and_played_to_the_flag_by_ear(desk):
    ear = Listener(desk, f"left_output = {output('sound')}\nright_output = {output('sound')}\nwarnings = ['2s']")
    assert ear.listen() == "Option 1. Blitz 5 minutes. 5 minutes each"
    ear.push_until("plus", "Manual: bonus in period 2")
    assert ear.push_until("plus", "Manual: bonus.") == "Option 18. Manual: bonus. Not set"
    assert ear.push("play") == "Left time: zero. Hours: 0"
    ear.push_until("right", "Seconds")
    assert ear.push_until("plus", "5 seconds") == "5. Now 5 seconds"
    assert ear.push("right") == "Right time: 5 seconds. Hours: 0"
    ear.push_until("right", "Tens of seconds")
    assert ear.push("plus") == "1. Now 15 seconds"
    ear.push_until("right", "Left bonus")
    ear.push_until("right", "Seconds")
    assert ear.push("plus") == "1. Now 1 second"
    assert ear.push("play") == "Ready. White on the left. Left 6 seconds. Right 16 seconds"
    assert ear.push("speak-left") == "left: 6 seconds"
    assert ear.push("speak-left") == "left: Opponent: 16 seconds"
    assert ear.push("play") == "Running"
    assert ear.listen() == "left: 2 seconds left"
    assert ear.listen() == "Game over. Flag. Left flag. Right 16 seconds"
    assert min(eventually("both ears", lambda: min(peaks := loudness(desk.folder / "sound")) and peaks)) > 3000


def test_each_player_has_their_own_ear_or_output(desk):
    ear = Listener(desk, f"left_output = {output('sound')}\nright_output = {output('sound')}")
    ear.listen()
    for key, silent in [("speak-left", 1), ("speak-right", 0)]:
        ear.push(key)
        eventually(
            key,
            lambda silent=silent: (peaks := loudness(desk.folder / "sound"))[silent] == 0 and peaks[1 - silent] > 3000,
        )

    desk.stop("speech")
    ear = Listener(desk, f"left_output = {output('left')}\nright_output = {output('right')}")
    ear.listen()
    loudness(desk.folder / "left")
    (desk.folder / "left").unlink()
    before = eventually("sound", lambda: loudness(desk.folder / "right") and (desk.folder / "right").read_bytes())
    ear.push("speak-right")
    assert min(loudness(desk.folder / "right", before)) > 3000
    assert not (desk.folder / "left").exists()


def test_new_words_cut_off_the_old(desk):
    # A pipe that nobody empties is a player that never finishes.
    os.mkfifo(desk.folder / "slow")
    reader = os.open(desk.folder / "slow", os.O_RDONLY | os.O_NONBLOCK)
    ear = Listener(desk, f"left_output = {output('slow')}\nright_output = {output('slow')}")

    def players():
        tasks = Path(f"/proc/{desk.processes['speech'].pid}/task").glob("*/children")
        try:
            return [
                pid
                for task in tasks
                for pid in task.read_text().split()
                if "slow" in Path(f"/proc/{pid}/cmdline").read_text()
            ]
        except (FileNotFoundError, ProcessLookupError):
            return []

    ear.listen()
    (first,) = eventually("a player", players)
    ear.push("plus")
    assert not Path(f"/proc/{first}").exists()
    assert len(eventually("another player", players)) == 1
    os.close(reader)


def test_an_output_that_does_not_exist_is_reported_in_the_players_own_words(desk):
    desk.configure("[speech]\nleft_output = 'nowhere'\nright_output = 'nowhere'")
    desk.start("speech", ready='cannot speak on "nowhere": aplay: .*audio open error')


def test_a_repair_is_said_before_the_screen_and_not_cut_off_by_it(desk):
    desk.run("new 5", "start", "press")
    ear = Listener(desk, f"left_output = {output('sound')}\nright_output = {output('sound')}")
    ear.listen()
    desk.run("add-time black 2:00")
    assert ear.listen().startswith("Arbiter: 2 minutes added to Black")
    desk.run("illegal-move white")
    assert ear.listen().startswith("Arbiter: the penalty for White's illegal move. ")
    desk.run("illegal-move white")
    assert "illegal move. White has made a second illegal move" in ear.listen()
    desk.run("revert")
    assert (said := ear.listen()).startswith("Undone: the penalty for White's illegal move")
    assert "flag" not in said


def test_a_repair_comes_first_even_when_the_service_was_held_up(desk):
    desk.run("new 5", "start", "press", "pause")
    ear = Listener(desk, f"left_output = {output('sound')}\nright_output = {output('sound')}")
    ear.listen()
    # Both signals are waiting when the service wakes. A random choice between them would soon be wrong.
    for _ in range(8):
        desk.processes["speech"].send_signal(signal.SIGSTOP)
        desk.run("add-time black 1:00", "status")
        desk.processes["speech"].send_signal(signal.SIGCONT)
        assert ear.listen().startswith("Arbiter: 1 minute added to Black. Paused")
