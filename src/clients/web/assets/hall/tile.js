// Draws one board of the hall. A tap on it opens its clock's own arbiter's page.

import { drawFigures } from "../common/clock-face.js";
import { make, write } from "../common/dom.js";
import { readout } from "../common/readout.js";
import { colourWord, coloursInOrder, sideOf } from "../common/sides.js";
import { ALERTS, URGENCY } from "./alerts.js";
import { askForget } from "./forget.js";
import { offerGameActions } from "./game-actions.js";
import { alertOf, elapsedOf, isStale, marksOf, progressOf, reasonOf, statusOf } from "./seat.js";
import { kindOf, searchable } from "./words.js";

/** @import { Alert } from "./alerts.js" */
/** @import { Seat } from "./seat.js" */

/** @param {string} className */
const span = (className) => make("span", { className });

function playerLine() {
  const [name, figures, time] = [span("name"), span("figures"), span("clock")];
  return { element: make("span", { className: "line player" }, name, figures, time), name, figures, time };
}

export class Tile {
  label = make("strong", { className: "label" });
  marks = span("marks");
  state = span("alert");
  reason = span("reason");
  players = [playerLine(), playerLine()];
  link = make("a");
  more = make("button", { type: "button", className: "more arbiter-only" }, "⋯");
  element = make("div", { className: "board" }, this.link, this.more);
  /** @type {Alert | null} */
  alert = null;
  /** What a search looks in. */
  words = "";
  /** @type {Seat} */
  seat = { round: null, game: null, clock: null };

  constructor() {
    const heading = make("span", { className: "line heading" }, this.label, this.marks, this.state);
    this.link.append(heading, ...this.players.map((player) => player.element), this.reason);
    this.more.onclick = () => this.offerActions();
    // A game that has no clock has no page either.
    this.link.onclick = () => {
      if (!this.link.href && this.more.checkVisibility()) this.offerActions();
    };
  }

  offerActions() {
    const { game, clock } = this.seat;
    if (game) offerGameActions(game.board);
    else if (clock) askForget(clock.name);
  }

  /** @param {Seat} seat */
  show(seat) {
    this.seat = seat;
    const { game, clock } = seat;
    const status = statusOf(seat);
    const kind = status?.game ?? kindOf(seat.round);
    const label = game ? `Board ${game.board}` : (clock?.name ?? "");
    write(this.label, label);
    write(this.marks, marksOf(seat));
    write(this.reason, reasonOf(seat));
    if (clock) this.link.href = `/hall/board/${encodeURIComponent(clock.name)}/arbiter`;
    else this.link.removeAttribute("href");
    this.more.hidden = !game && !clock?.silent;
    this.more.ariaLabel = game ? `More for board ${game.board}` : `More for ${label}`;
    this.element.classList.toggle("is-stale", isStale(seat));
    this.element.classList.toggle("is-idle", Boolean(seat.round && (!game || game.result)));

    const words = [label, clock?.name];
    for (const [index, colour] of coloursInOrder(kind).entries()) {
      const { element, name } = this.players[index];
      const player = status?.names[colour] || game?.[colour].name;
      const isToMove = status?.state === "running" && status.active === sideOf(status, colour) && !isStale(seat);
      Object.assign(element.dataset, { colour, game: kind });
      element.classList.toggle("to-move", isToMove);
      write(name, player || colourWord(colour, kind));
      words.push(player, game?.[colour].team ?? "");
    }
    this.words = searchable(words.join(" "));
    this.drawTimes();
    this.drawAlert();
  }

  drawTimes() {
    const status = statusOf(this.seat);
    for (const [index, colour] of coloursInOrder(status?.game ?? "chess").entries()) {
      const shown = status && readout(status, sideOf(status, colour), elapsedOf(this.seat));
      drawFigures(this.players[index].figures, shown?.figures ?? []);
      write(this.players[index].time, shown?.time ?? "");
    }
  }

  drawAlert() {
    const { round, game } = this.seat;
    this.alert = alertOf(this.seat);
    write(this.state, this.alert ? ALERTS[this.alert].label : progressOf(this.seat));
    this.element.dataset.alert = this.alert ?? "none";
    // Boards with no alert come after the others, and spare clocks last of all.
    const quietRank = URGENCY.length + Number(Boolean(round && !game));
    this.element.style.order = String(this.alert ? URGENCY.indexOf(this.alert) : quietRank);
  }

  /** Counts on, which only a running clock needs. */
  tick() {
    if (statusOf(this.seat)?.state !== "running" || isStale(this.seat)) return;
    this.drawTimes();
    if (alertOf(this.seat) !== this.alert) this.drawAlert();
  }
}
