import { expect, test } from "vitest";
import { runModule } from "../support/screen-bundle.js";
import { playTwins, SECRETS } from "./twins.js";

/** For each secret. `TWINS=40` plays more. */
const GAMES = Number(process.env.TWINS ?? 2);

/** Each secret begins at another game, so that a few games of each reach every ruleset. */
async function play(run, secret) {
  const first = 3 * Object.keys(SECRETS).indexOf(secret);
  for (let number = first; number < first + GAMES; number++) await playTwins(run, secret, number);
}

test.for(Object.keys(SECRETS))("nothing on a player's screen gives away %s", { timeout: 600_000 }, (secret) =>
  play(runModule, secret),
);

test.for([
  ["a hidden token", "return token.hidden || isInvisible(token);", "return isInvisible(token);"],
  ["an invisible token", "return token.hidden || isInvisible(token);", "return token.hidden;"],
  ["a hidden name", "isPlayers || hasOpenNameplate(token)", "true"],
  ["an unobserved actor's numbers", 'harm: setting("playersSee")', 'harm: "numbers"'],
  ["a blind roll", "harmWithout(actor, plan, isUnread)", "undefined"],
  ["a plan's note", "part.note && seesNote()", "part.note"],
])("the games notice a gate that gives away %s", { timeout: 600_000 }, async ([secret, from, to]) => {
  await expect(play(runModule.sabotaged(from, to), secret)).rejects.toMatchObject({
    actual: { page: expect.any(Array) },
  });
});
