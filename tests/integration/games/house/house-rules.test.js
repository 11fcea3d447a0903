import { describe, expect, test } from "vitest";
import { leadIn } from "../../../support/headless-table.js";
import { openTable } from "../../../support/open-table.js";
import { bodyWith } from "../../../support/pf2e-table.js";

const ANY = { points: 1 };
const HP = "system.attributes.hp";
/** Rolls of the body's d6. */
const [HEAD, BODY, LEGS] = [1, 2, 5];
const systemSave = (id, against) => ({ formula: `1d20 + @save.${id}`, direction: "over", against });

/** What differs between the worlds: how the Fighter's longsword comes to deal `d8` + 3 to Orc 1. */
const WORLDS = {
  d20: {
    save: (against) => ({ formula: "1d20 + @abilities.con.mod", direction: "over", against }),
    difficulty: "8 + 2 + @attacker.abilities.str.mod",
    async strike({ gm, player }, { d8, at, critical }) {
      const amount = (d8 + 3) * (critical ? 2 : 1);
      await player.chat(`/r ${amount}[slashing] # Longsword`);
      await gm.takeOffBar("Orc 1", amount, { d6: at });
      if (critical) await gm.card().set("Critical", true);
    },
  },
  dnd5e: {
    save: (against) => systemSave("con", against),
    difficulty: "8 + @attacker.prof + @attacker.abilities.str.mod",
    async strike({ table, player }, { d8, at, critical }) {
      const { client } = player;
      await player.attack("Longsword", { dice: { d20: critical ? 20 : 19 } });
      const { actor } = player.token("Fighter");
      const roll = () => client.host.damage(client, actor, actor.items.getName("Longsword"), {});
      const { id } = await player.act(roll, { d8: critical ? [d8, d8] : d8 });
      await table.cardView(id).press("Apply to Orc 1", { d6: at });
    },
  },
  pf2e: {
    save: (against) => systemSave("fortitude", against),
    difficulty: "10 + @attacker.abilities.str.mod",
    async strike({ gm, player }, { d8, at, critical }) {
      const attack = () => player.attackFromSheet("Fighter", "Longsword", ["Orc 1"], {});
      await player.act(attack, { d20: critical ? 20 : 14, d8 });
      const item = player.actor("Fighter").items.getName("Longsword");
      await player.act(() => player.client.host.damage(player.client, item.parent, item, {}));
      await gm.select("Orc 1");
      const { id } = gm.game.messages.contents.findLast(({ flags }) => flags.pf2e?.context?.type === "damage-roll");
      const apply = () => gm.track(gm.client.host.cardButton(gm.client, { messageId: id, action: "applyDamage" }));
      await gm.act(apply, { d6: at });
    },
  },
};

/** A table whose Orc 1 has 40 hit points and a body with these effects. */
async function open(system, { head = [], shared, ...settings }) {
  const body = bodyWith(head);
  body.plans.plans[0].effects = shared;
  const opened = await openTable({ system, settings: { ...body, ...settings } });
  const { table, gm } = opened;
  await gm.updateActor("Orc 1", { [`${HP}.max`]: 40, [`${HP}.value`]: 40 });
  const hits = () => table.flagged("card").flatMap(({ data }) => data.shots?.flatMap((shot) => shot.hits) ?? []);
  const consequences = (index = -1) => hits().at(index).wound.injury.consequences;
  return {
    ...opened,
    hits,
    consequences,
    brings: (index) => consequences(index).flatMap(({ brings }) => brings),
    has() {
      const { effects, items } = table.sheet("Orc 1");
      return [...effects, ...items].flatMap(({ flags = {} }) => leadIn(flags)?.condition ?? []);
    },
    async strike(blow) {
      await WORLDS[system].strike(opened, { d8: 2, at: HEAD, ...blow });
      expect(gm.warnings).toEqual([]);
    },
  };
}

describe.for(Object.keys(WORLDS))("in %s", (system) => {
  const { save, difficulty } = WORLDS[system];

  test("a called shot asks for a save against the attacker's numbers, and an unaimed hit for none", async () => {
    const effect = { threshold: ANY, requires: [{ kind: "aimed" }], save: save(difficulty), condition: "maimed" };
    const { gm, player, strike, consequences, has } = await open(system, { head: [effect] });
    await strike();
    expect(consequences()).toEqual([]);
    await player.aimAt("Fighter", "head");
    await strike({ at: LEGS });
    expect(consequences()).toMatchObject([{ save: { chance: 13 } }]);
    await gm.card().press(/Maimed/, { d20: 1 });
    expect(has()).toEqual(["maimed"]);
  });

  test("a called shot brings a value until the attacker's next turn ends, and more on a critical", async () => {
    const lasts = { threshold: ANY, condition: "own:Feeble", duration: { until: "attackersTurn" } };
    const head = [
      { ...lasts, requires: [{ kind: "aimed" }], value: "floor(@damage / 2)" },
      { threshold: ANY, requires: [{ kind: "aimed" }, { kind: "critical" }], condition: "maimed" },
    ];
    const { player, strike, brings } = await open(system, { head });
    await player.aimAt("Fighter", "head");
    await strike();
    expect(brings()).toEqual([{ condition: "own:Feeble", value: 2, duration: { until: "attackersTurn" } }]);
    await player.aimAt("Fighter", "head");
    await strike({ critical: true });
    expect(brings().map(({ condition }) => condition)).toEqual(["own:Feeble", "maimed"]);
  });

  test("lingering injuries come to any part on a critical of their damage type, and at 0", async () => {
    const critical = (type) => [{ kind: "critical" }, { kind: "damageType", anyOf: [type] }];
    const shared = [
      { on: "any", threshold: ANY, requires: critical("slashing"), condition: "bleeding", ongoing: { formula: "1d8" } },
      { on: "any", threshold: ANY, requires: critical("fire"), condition: "own:Burnt" },
      {
        on: "leg",
        threshold: ANY,
        requires: [{ kind: "fells" }],
        condition: "maimed",
        duration: { until: "longRest" },
      },
    ];
    const { gm, strike, brings } = await open(system, { shared });
    await strike({ at: LEGS });
    expect(brings()).toEqual([]);
    await strike({ at: BODY, critical: true });
    expect(brings()).toEqual([{ condition: "bleeding", ongoing: { formula: "1d8" } }]);
    await gm.updateActor("Orc 1", { [`${HP}.value`]: 5 });
    await strike({ at: LEGS });
    expect(brings()).toEqual([{ condition: "maimed", part: "legs", duration: { until: "longRest" } }]);
  });

  test("small hits add up on a limb, which is maimed by the one that takes it there", async () => {
    const head = [{ threshold: { from: 25, total: true }, condition: "maimed" }];
    const { strike, hits, has } = await open(system, { head, "house-locate": "major" });
    await strike({ d8: 1 });
    await strike({ d8: 6, at: LEGS });
    expect(has()).toEqual([]);
    await strike({ d8: 3 });
    await strike({ d8: 2 });
    expect(hits().map(({ wound }) => wound.injury.consequences.length)).toEqual([0, 0, 1, 0]);
    expect(has()).toEqual(["maimed"]);
  });
});

describe("a limb's total", () => {
  const head = [{ threshold: { points: 10, total: true }, condition: "maimed" }];

  test("is given back by healing", async () => {
    const { gm, strike, has } = await open("d20", { head });
    await strike({ d8: 5 });
    await gm.updateActor("Orc 1", { [`${HP}.value`]: 38 });
    await strike({ d8: 4 });
    expect(has()).toEqual([]);
    await strike({ d8: 1 });
    expect(has()).toEqual(["maimed"]);
  });

  test("follows Undo in any order, and Apply after it", async () => {
    const { gm, strike, hits, has } = await open("d20", { head });
    for (const d8 of [3, 2, 3]) await strike({ d8 });
    const maiming = () => hits().findIndex(({ outcomes }) => outcomes.length > 0);
    await gm.card(1).undo();
    expect({ by: maiming(), has: has() }).toEqual({ by: 2, has: ["maimed"] });
    await gm.card(0).undo();
    expect({ by: maiming(), has: has() }).toEqual({ by: -1, has: [] });
    await gm.card(1).applyAll();
    expect({ by: maiming(), has: has() }).toEqual({ by: 2, has: ["maimed"] });
    await gm.card(0).applyAll();
    expect({ by: maiming(), has: has() }).toEqual({ by: 1, has: ["maimed"] });
    expect(gm.warnings).toEqual([]);
  });
});

describe("formulas", () => {
  test("give a threshold, a difficulty, a duration and damage each turn, which a stored hit keeps", async () => {
    const effect = {
      threshold: { points: "@attributes.hp.max / 10" },
      save: WORLDS.d20.save("max(3, @damage / 2)"),
      condition: "bleeding",
      ongoing: { formula: "1d4 + @attacker.abilities.str.mod", save: WORLDS.d20.save("5 + @damage") },
      duration: { formula: "@damage - 7", unit: "rounds" },
    };
    const { gm, strike, consequences } = await open("d20", { head: [effect] });
    await strike({ d8: 0 });
    expect(consequences()).toEqual([]);
    await strike({ d8: 6 });
    await gm.updateActor("Fighter", { "system.abilities.str.value": 3 });
    const brought = { ongoing: { formula: "1d4 + 3", save: { chance: 14 } }, duration: { formula: "2" } };
    expect(consequences()).toMatchObject([{ save: { chance: 4 }, brings: [brought] }]);
  });

  test.for([
    ["a value that the victim lacks", { value: "@luck" }, "The target has no number at @luck."],
    ["a value that the attacker lacks", { value: "@attacker.luck" }, "The attacker has no number at @attacker.luck."],
    ["dice that cannot be rolled", { ongoing: { formula: "1d4 +* (" } }, "“1d4 +* (” cannot be rolled."],
    ["a number past the limit", { value: "@damage * 99999" }, "100"],
    ["a link that is gone", { condition: "link:Item.Gone000000000000", name: "<b>Limp" }, "“<b>Limp” has been deleted"],
  ])("%s skips its effect with a note to the GM, and the rest applies", async ([, bad, note]) => {
    const head = [
      { threshold: ANY, condition: "stunned", ...bad },
      { threshold: ANY, condition: "maimed" },
    ];
    const { gm, player, strike, has } = await open("d20", { head });
    await strike();
    expect(has()).toEqual(["maimed"]);
    expect(gm.card().text).toContain("Effect 1 of this part was skipped.");
    expect(gm.card().text).toContain(note);
    expect(player.card().text).not.toContain("skipped");
  });
});

describe("where the game system does not tell", () => {
  const head = [
    { threshold: ANY, requires: [{ kind: "critical" }], condition: "maimed" },
    { threshold: ANY, requires: [{ kind: "damageType", anyOf: ["Fire", "cold"] }], condition: "prone" },
  ];

  test("the GM alone says that an applied hit is critical or of a type, and can take that back", async () => {
    const { gm, player, strike, has } = await open("d20", { head });
    await strike();
    expect(player.card().text).not.toMatch(/Critical|Damage type/);
    await gm.card().set("Critical", true);
    await gm.card().set("Damage type", "cold");
    expect(has().sort()).toEqual(["maimed", "prone"]);
    await gm.card().set("Critical", false);
    expect(has()).toEqual(["prone"]);
    expect(gm.api.wounds(gm.token("Orc 1").uuid)).toEqual({ head: 5 });
  });

  test("the card does not ask about a part whose effects do not", async () => {
    const { gm, strike } = await open("d20", { head });
    await strike({ at: LEGS });
    expect(gm.card().text).not.toMatch(/Critical|Damage type/);
  });

  test("a type in the roll's flavor counts, in any letter case", async () => {
    const { gm, player, has } = await open("d20", { head });
    await player.chat("/r 1d4[fire damage] + 1", { d4: 3 });
    await gm.takeOffBar("Orc 1", 4, { d6: HEAD });
    expect(has()).toEqual(["prone"]);
  });
});
