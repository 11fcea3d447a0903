import { fromHud, pick, windowOf } from "../actions.js";
import { expect } from "../browser-table.js";

// In milliseconds, by the seat's own clock, up to the finished layout. Only the bench calls these: no test asserts a time.

const REPEATS = 21;

function summary([first, ...later]) {
  later.sort((a, b) => a - b);
  return { first, median: later[Math.floor(later.length / 2)], worst: later.at(-1) };
}

/** From the game system's card arriving at the player's seat, by way of the GM's, to the dialog. */
export async function cardToDialog(table) {
  const { player } = await table.open();
  await player.evaluate(() => {
    let since;
    globalThis.times = [];
    Hooks.on("createChatMessage", (message) => message.isAuthor && (since = performance.now()));
    new MutationObserver(() => {
      if (since === undefined || !document.querySelector(".hitloc-bump button[data-part]")?.offsetHeight) return;
      globalThis.times.push(performance.now() - since);
      since = undefined;
    }).observe(document.body, { childList: true, subtree: true });
  });
  for (let attack = 0; attack < REPEATS; attack++) {
    await player.attack("Laser Pistol", { dice: { d100: 25 } });
    await pick(player, "head");
  }
  const times = await player.evaluate(() => globalThis.times);
  expect(times).toHaveLength(REPEATS);
  return summary(times);
}

/** From a new number in the Attack window to the redrawn odds of every part. */
export async function oddsChart(table, { ruleset, settings, attacker, target, field }) {
  const { player } = await table.open({ ruleset, settings });
  await player.target(target);
  await fromHud(player, attacker, "Attack");
  const times = await windowOf(player, "attack").evaluate(
    async (root, [field, repeats]) => {
      const input = root.querySelector(`[name="0-field-${field}"]`);
      const chart = () => root.querySelector(".hitloc-parts");
      const found = [];
      for (let edit = 0; edit < repeats; edit++) {
        await new Promise(requestAnimationFrame);
        const before = chart().textContent;
        const redrawn = Promise.withResolvers();
        const observer = new MutationObserver(() => chart()?.offsetHeight && redrawn.resolve(performance.now()));
        observer.observe(root, { childList: true, subtree: true });
        input.valueAsNumber += edit % 2 === 0 ? -2 : 2;
        const since = performance.now();
        input.dispatchEvent(new Event("input", { bubbles: true }));
        found.push((await redrawn.promise) - since);
        observer.disconnect();
        if (chart().textContent === before) throw new Error("The odds did not change.");
      }
      return found;
    },
    [field, REPEATS],
  );
  return summary(times);
}

/** The two things that search the whole log. No hit is waiting. */
export async function workOverTheLog(gm) {
  const times = await gm.evaluate(async (repeats) => {
    async function time(work) {
      const since = performance.now();
      await work();
      return performance.now() - since;
    }
    const found = { sweep: [], actorUpdate: [] };
    const [actor] = game.actors;
    for (let repeat = 0; repeat < repeats; repeat++) {
      found.sweep.push(await time(game.modules.get("hit-locations").api.applyWaiting));
      found.actorUpdate.push(
        await time(() => Hooks.callAll("updateActor", actor, { name: actor.name }, {}, game.user.id)),
      );
    }
    return found;
  }, REPEATS);
  return { sweep: summary(times.sweep), actorUpdate: summary(times.actorUpdate) };
}
