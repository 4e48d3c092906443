// Asks whether a dead clock should leave the hall's list.

import { ask } from "./ask.js";
import { hall } from "./state.js";

/** @param {string} clock */
export function askForget(clock) {
  function plan() {
    if (!hall.clocks.get(clock)?.silent) return { says: [`${clock} is no longer listed as silent.`] };
    const says = ["It leaves this page, and Pause all stops waiting for it.", "Its games stay in their rounds. If it is switched on again, it comes back by itself."];
    return { says, task: { task: "forget", clock } };
  }

  ask({ title: `${clock} is silent`, confirm: "Forget this clock", plan });
}
