"""The hall's page, used as an arbiter would use it."""

import re
import secrets

from phone import PHONE, Phone
from playwright.sync_api import expect

DESK = "**/api/hall/desk"


class HallPage(Phone):
    def __init__(self, hall, open_page, photograph, size=PHONE):
        self.hall = hall
        self.site = hall.arbiter.start_web("--hall", "--broker", hall.url)
        super().__init__(open_page(f"{self.site}/hall#token={hall.arbiter.token()}", size), photograph)
        self.report = self.page.locator("#reports .report").first
        self.heading = self.page.locator("#bar h1")
        self.wait_for_clocks()

    def wait_for_clocks(self, silent=0):
        expect(self.page.locator(".board:not(.is-stale)")).to_have_count(len(self.hall.clocks) - silent)

    def restart_web(self):
        self.hall.arbiter.start_web("--hall", "--broker", self.hall.url, address=self.site.removeprefix("http://"))

    def tile(self, label):
        return self.page.locator(".board").filter(has=self.page.get_by_text(label, exact=True))

    def reports(self, kind, text):
        expect(self.report).to_contain_text(text)
        expect(self.report).to_have_attribute("data-kind", kind)

    def order(self, name, text=""):
        """Confirms the open sheet, and waits until all of it has been done."""
        self.tap(name)
        expect(self.sheet).to_be_hidden()
        self.reports("done", text)

    def refusal_of(self, **task):
        """Sends a task that the page would not offer, and gives the desk's reason."""
        headers = {"Authorization": f"Bearer {self.hall.arbiter.token()}"}
        task["id"] = secrets.randbits(48)
        reply = self.page.request.post(f"{self.site}/api/hall/desk", data=task, headers=headers)
        assert reply.status == 400
        return reply.text()

    def tap_pause_all(self):
        self.page.get_by_role("button", name="Pause all").dblclick(delay=30)

    def begin_round(self, event="Harbour Open"):
        """Opens the sheet for a new round, and names the event if the page asks for that first."""
        self.tap("New round")
        if self.button("Save the event").is_visible():
            self.fill(**{"Name of the event": event, "Place": "Town Hall"})
            self.tap("Save the event")
        expect(self.sheet.get_by_role("heading", name="New round")).to_be_visible()

    def paste(self, pairings):
        self.sheet.get_by_label("Or paste the pairings").fill(pairings)

    def type_control(self, control):
        self.sheet.get_by_label("Or type a time control").fill(control)

    def open_round(self, pairings, control):
        self.begin_round()
        self.paste(pairings)
        self.type_control(control)
        self.order("Send to the clocks")

    def start_round(self, games):
        self.tap("Start round")
        self.order("Start the clocks", f"{games} of {games} confirmed")

    def give_result(self, board, choice):
        self.tap(f"More for board {board}")
        self.tap("Result or forfeit")
        self.choose(choice)
        self.order("Record it")

    def close_round(self, number):
        self.tap(f"Close round {number}")
        self.order("Close the round")

    def open_board(self, board):
        self.page.wait_for_function("() => !document.body.classList.contains('just-tapped')")
        self.tile(f"Board {board}").get_by_role("link").click()
        expect(self.heading).to_have_text(f"Board {board}")

    def go_back(self):
        self.page.get_by_role("link", name="Hall").click()
        expect(self.page.locator(".board").first).to_be_visible()

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name).click()
        return download.value.path().read_text(encoding="utf-8-sig")

    def look(self, name):
        """Keeps a screenshot, and checks that Pause all could be tapped and that no value is missing."""
        self.page.get_by_role("button", name="Pause all").click(trial=True)
        expect(self.page.locator("#pause-all")).to_be_in_viewport(ratio=1)
        self.photograph(self.page, f"hall-{name}")
        assert not re.search(r"undefined|null|NaN", self.page.locator("body").inner_text())
