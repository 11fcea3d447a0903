import fc from "fast-check";
import { Game } from "./game.js";
import { script } from "./script.js";

/** Plays the game of this number. Gives nothing, or `{ error, script }`; with `shrink`, the least script that fails. */
export async function playGame(runModule, number, { note = () => {}, shrink = false } = {}) {
  const plays = fc.asyncProperty(script, (each) => new Game(runModule, each, note).play());
  const result = await fc.check(plays, { numRuns: 1, seed: number, endOnFailure: !shrink });
  return result.failed ? { error: result.errorInstance, script: result.counterexample[0] } : undefined;
}
