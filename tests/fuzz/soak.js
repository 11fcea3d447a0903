// Plays the random games FIRST to LAST: npm run soak -- [FIRST [LAST]]. One game alone is shrunk when it fails.
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";

/** Nothing of a game outlives it, so a large young generation spares most of the collector's work. */
const COLLECTOR = [
  "--single-threaded-gc",
  "--min-semi-space-size=64",
  "--max-semi-space-size=64",
  "--no-allocation-site-pretenuring",
];

const given = process.argv.slice(2).map(Number);
const [first = 1, last = given.length > 0 ? first : 10_000] = given;
if (given.length > 2 || ![first, last].every(Number.isSafeInteger) || first > last) {
  console.error("Give the numbers of the first and last game, such as: npm run soak -- 1 5000");
  process.exit(2);
}

const games = last - first + 1;
const tally = { next: first, failures: 0, ms: 0 };

/** Keeps one core busy until no game is left. */
async function playOnOneCore() {
  const player = fork(join(import.meta.dirname, "soak-player.js"), { execArgv: [...process.execArgv, ...COLLECTOR] });
  player.on("exit", (code) => {
    if (code !== 0) throw new Error("The process that played a game has crashed.");
  });
  await once(player, "message");
  while (tally.next <= last) {
    const number = tally.next++;
    player.send({ number, shrink: games === 1 });
    const [{ ms, failure }] = await once(player, "message");
    tally.ms += ms;
    if (!failure) continue;
    tally.failures++;
    console.log(`Game ${number}: ${failure.message.split("\n")[0]}`);
    if (games === 1) console.log(JSON.stringify(failure.script), "\n", failure.stack);
  }
  player.disconnect();
}

await Promise.all(Array.from({ length: Math.min(availableParallelism(), games) }, playOnOneCore));
console.log(`${tally.failures} of ${games} games failed, at ${Math.round(tally.ms / games)} ms of CPU a game.`);
process.exitCode = tally.failures > 0 ? 1 : 0;
