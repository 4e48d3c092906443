// What the desk can do for one game of a round. None of it needs the game's clock to answer, but sending it again.

import { choiceField } from "../common/choices.js";
import { offer } from "../common/sheet.js";
import { DRAW, colourWord, coloursInOrder, resultsOnOffer, winnerOf, wordsOf } from "../common/sides.js";
import { dotted } from "../common/words.js";
import { ask } from "./ask.js";
import { askForget } from "./forget.js";
import { hall, openRound } from "./state.js";
import { byName, kindOf, playersText, roundResultText } from "./words.js";

/** @import { Colour, Status } from "../common/status.js" */
/** @import { Game, Round } from "./types.js" */

const CLEAR = "clear";

/**
 * @param {Round} round
 * @param {Game} game
 */
function titleOf(round, game) {
  return `Board ${game.board}: ${playersText(game, kindOf(round))}`;
}

/**
 * @param {Round} round
 * @param {Game} game
 * @returns {[value: string, label: string][]}
 */
function resultChoices(round, game) {
  const kind = kindOf(round);
  const who = (/** @type {Colour} */ colour) => game[colour].name || colourWord(colour, kind);
  /** @type {[string, string][]} */
  const choices = [];
  for (const result of resultsOnOffer(kind)) {
    const winner = winnerOf(result);
    const sign = wordsOf(kind).signs[result];
    if (winner) choices.push([result, dotted([`${who(winner)} wins`, sign])]);
    else if (result === DRAW) choices.push([result, dotted([wordsOf(kind).draw, sign])]);
  }
  for (const colour of coloursInOrder(kind)) choices.push([colour === "white" ? "+-" : "-+", `${who(colour)} wins by forfeit`]);
  choices.push(["--", "Both lose by forfeit"]);
  if (game.result) choices.push([CLEAR, "No result yet"]);
  return choices.filter(([result]) => result !== game.result);
}

/**
 * @param {Round} round
 * @param {Game} game
 */
export function askResult(round, game) {
  const field = choiceField("result", resultChoices(round, game));

  function plan() {
    const latest = hall.view?.round?.number === round.number ? hall.view.round : round;
    const now = latest.games.find(({ board }) => board === game.board) ?? game;
    const says = [];
    if (now.result) says.push(`This takes the place of ${roundResultText(now.result, kindOf(round))}.`);
    if (now.state === "playing") says.push("The game is still being played. A result ends it.");
    if (!field.value()) return { says };
    const result = field.value() === CLEAR ? "" : field.value();
    return { says, task: { task: "result", round: round.number, board: game.board, result } };
  }

  ask({ title: `Round ${round.number} · ${titleOf(round, game)}`, confirm: "Record it", fields: [field.element], plan });
}

/** @param {Status | null} status */
function isBusy(status) {
  return status?.state !== "ready" && !status?.result;
}

/**
 * Gives the clocks that answer and hold no game that still matters, the round's spares first.
 * @param {Round} round
 * @returns {[value: string, label: string][]}
 */
function freeClocks(round) {
  const games = new Map(round.games.map((game) => [game.clock, game]));
  const free = [...hall.clocks.values()].filter(({ name, silent, duplicate, obeys, status }) => {
    const isNeeded = games.has(name) && !games.get(name)?.result;
    return obeys && !silent && !duplicate && !isBusy(status) && !isNeeded;
  });
  free.sort((one, other) => Number(games.has(one.name)) - Number(games.has(other.name)) || byName(one.name, other.name));
  return free.map(({ name, older }) => {
    const use = games.has(name) ? `board ${games.get(name)?.board} has finished` : "spare";
    return [name, dotted([name, use, older && "older"])];
  });
}

/**
 * Names the clocks that would be free, but for a game that is not the round's.
 * @param {Round} round
 */
function clocksToFree(round) {
  const inUse = new Set(round.games.filter((game) => !game.result).map((game) => game.clock));
  const held = [...hall.clocks.values()].filter(({ name, silent, status }) => !silent && !inUse.has(name) && isBusy(status));
  return held.map(({ name }) => `${name} holds another game with no result. Open it and end that game to free it.`);
}

/**
 * @param {Round} round
 * @param {Game} game
 */
function askMove(round, game) {
  const clocks = freeClocks(round);
  const field = choiceField("spare", clocks);

  function plan() {
    if (openRound()?.number !== round.number) return { says: [`Round ${round.number} has been closed meanwhile.`] };
    const noneIsFree = "No clock is free. Switch a spare one on, wait until it shows in the hall, and try again.";
    if (clocks.length === 0) return { says: [noneIsFree, ...clocksToFree(round)] };
    const hasBegun = game.state !== "unsent" && game.state !== "ready";
    const says = hasBegun
      ? ["The game goes on there, paused, from the last times that the hall heard. Check them with the players, and then resume it."]
      : ["The game is set up there, ready to start."];
    return field.value() ? { says, task: { task: "move", board: game.board, to: field.value() } } : { says };
  }

  ask({ title: titleOf(round, game), confirm: "Move the game", fields: [field.element], plan });
}

/**
 * @param {Round} round
 * @param {Game} game
 */
function askSendAgain(round, game) {
  const says = [`Its clock is set up for these players with ${round.control}, ready to start.`];
  if (game.state === "off_clock" || game.state === "over") says.push("⚠ If the game had begun, it begins again with the full time.");
  ask({ title: titleOf(round, game), confirm: "Send the game", plan: () => ({ says, task: { task: "send", only: [game.board] } }) });
}

/**
 * Looks the game up afresh, since the button that leads here may be older than its last change.
 * @param {string} board
 */
export function offerGameActions(board) {
  const round = openRound();
  const game = round?.games.find((each) => each.board === board);
  if (!round || !game) return;
  /** @type {[string, () => void][]} */
  const choices = [[game.result ? "Correct the result" : "Result or forfeit", () => askResult(round, game)]];
  if (!game.result) choices.push(["Move to a spare clock", () => askMove(round, game)]);
  const isInPlay = game.state === "playing" || game.state === "flagged";
  if (!game.result && !isInPlay) choices.push(["Send again", () => askSendAgain(round, game)]);
  const clock = game.clock;
  if (game.result && clock && hall.clocks.get(clock)?.silent) choices.push(["Forget its silent clock", () => askForget(clock)]);
  offer(titleOf(round, game), choices);
}
