import fc from "fast-check";
import { expect, test } from "vitest";
import { openTable } from "../support/open-table.js";

const FIRE = {
  single: { label: "Single shot", fireMode: "SemiAuto" },
  burst: { label: "Three-round burst", fireMode: "ThreeRoundBurst" },
  auto: { label: "Full auto", fireMode: "FullAuto" },
};

/** The target stands 4 m away, so a weapon's `range` picks the band. Point blank needs them side by side. */
const attacks = fc.record({
  weapon: fc.constantFrom("Heavy Pistol", "SMG"),
  fire: fc.constantFrom(...Object.keys(FIRE)),
  range: fc.constantFrom(2, 3, 4, 7, 8, 15, 16, 150),
  isPointBlank: fc.nat(4).map((number) => number === 0),
  wounds: fc.nat(30),
  roundsLeft: fc.constantFrom(2, 7, 12, 40),
  ap: fc.boolean(),
  aim: fc.constantFrom(undefined, "head", "chest", "left-leg"),
  d10: fc.integer({ min: 1, max: 10 }),
  d6: fc.integer({ min: 1, max: 6 }),
});

/** Every die of a kind shows the same face, so the order in which they are rolled cannot matter. */
function loadDice(table, { d10, d6 }) {
  table.hub.dice.clear();
  // A 10 explodes once.
  const tens = d10 === 10 ? [10, ...Array(60).fill(4)] : Array(60).fill(d10);
  table.hub.dice.force({ d10: tens, d6: Array(300).fill(d6), d3: [3, 3], d2: Array(40).fill(1) });
}

async function play({ table, gm, player }, attack) {
  const { weapon, range, isPointBlank, wounds, roundsLeft, ap } = attack;
  const fire = weapon === "SMG" ? attack.fire : "single";
  // With a 10, the order of the COOL roll and the attack roll would matter.
  const aim = fire === "auto" || attack.d10 === 10 ? undefined : attack.aim;
  const scene = gm.game.scenes.active;
  await gm.act(() => scene.update({ "grid.distance": isPointBlank ? 0.5 : 2 }));
  await gm.updateActor("Solo", { "system.damage": wounds });

  const ways = {
    sheet: () => player.attack(weapon, { dialog: { fireMode: FIRE[fire].fireMode } }),
    async window() {
      const window = await player.open("attack", "Solo");
      await window.set("Weapon", weapon);
      await window.set("Fire mode", FIRE[fire].label);
      await window.press("Attack");
    },
    // A roll in chat is one shot.
    ...(fire === "single" && { chat: () => player.chat(`/r 1d10x10 # ${weapon} attack`) }),
  };
  const results = {};
  for (const [way, make] of Object.entries(ways)) {
    await gm.act(() =>
      gm
        .actor("Solo")
        .items.getName(weapon)
        .update({ system: { range, ap, shotsLeft: roundsLeft } }),
    );
    await gm.updateActor("Booster 1", { "system.damage": 0 });
    await gm.act(() => Promise.all(gm.game.messages.map((message) => message.delete())));
    if (aim) await player.aimAt("Solo", aim);
    loadDice(table, attack);
    await make();
    const hits = gm.game.messages.contents.flatMap(({ flags }) => flags["hit-locations"]?.card?.shots[0].hits ?? []);
    const parts = hits.flatMap(({ location }) => location.choices);
    if (parts.length > 0) await gm.card().applyAll();
    results[way] = { parts, damage: gm.actor("Booster 1").system.damage, icons: gm.icons("Solo") };
  }
  return results;
}

test.for(["1.0.3", "1.1"])(
  "in %s an attack has one result from the sheet, the Attack window and chat",
  { timeout: 120_000 },
  async (release) => {
    const seats = await openTable({ ruleset: "fuzion", release });
    const property = fc.asyncProperty(attacks, async (attack) => {
      const { sheet, window, chat = sheet } = await play(seats, attack);
      expect({ window, chat }).toEqual({ window: sheet, chat: sheet });
    });
    await fc.assert(property, { numRuns: 15, seed: Number(process.env.SEED ?? 1) });
    expect(seats.player.warnings).toEqual([]);
  },
);
