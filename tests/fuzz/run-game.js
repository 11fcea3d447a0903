import fc from "fast-check";
import { Game } from "./game.js";
import { script } from "./script.js";

const SHRINK_MS = 45_000;

const thrownAt = ({ stack }) => stack.match(/^\s+at .*/m)?.[0];

/** Plays the game of this number. Gives nothing, or `{ error, script }`; with `shrink`, the least script that fails alike. */
export async function playGame(runModule, number, { note = () => {}, shrink = false } = {}) {
  let first;
  const plays = fc.asyncProperty(script, async (each) => {
    try {
      await new Game(runModule, each, note).play();
    } catch (error) {
      first ??= error;
      if (thrownAt(error) === thrownAt(first)) throw error;
    }
  });
  const result = await fc.check(plays, {
    numRuns: 1,
    seed: number,
    endOnFailure: !shrink,
    ...(shrink && { interruptAfterTimeLimit: SHRINK_MS }),
  });
  return result.failed ? { error: result.errorInstance, script: result.counterexample[0] } : undefined;
}
