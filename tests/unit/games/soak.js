// Plays the random games FIRST to LAST: npm run soak -- [FIRST [LAST]]. One game alone is shrunk when it fails.
import { bundleModule } from "./bundle.js";
import { playGame } from "./play.js";

const given = process.argv.slice(2).map(Number);
const [first = 1, last = given.length > 0 ? first : 10_000] = given;
if (given.length > 2 || ![first, last].every(Number.isSafeInteger) || first > last) {
  console.error("Give the numbers of the first and last game, such as: npm run soak -- 1 5000");
  process.exit(2);
}

const runModule = await bundleModule();
const start = process.cpuUsage();
let failures = 0;
for (let number = first; number <= last; number++) {
  const failure = await playGame(runModule, number, { shrink: first === last });
  if (!failure) continue;
  failures++;
  console.log(`Game ${number}: ${failure.error.message.split("\n")[0]}`);
  if (first === last) console.log(JSON.stringify(failure.script), "\n", failure.error);
}
const { user, system } = process.cpuUsage(start);
const games = last - first + 1;
console.log(`${failures} of ${games} games failed, at ${Math.round((user + system) / 1000 / games)} ms of CPU a game.`);
process.exitCode = failures > 0 ? 1 : 0;
