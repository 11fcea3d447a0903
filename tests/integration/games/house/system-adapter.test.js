import { describe, expect, test } from "vitest";
import { openTable } from "../../../support/open-table.js";

const HP = "system.attributes.hp.value";
const ROLLS = { leftLeg: 1, chest: 10, rightArm: 17, head: 20 };

/** A plan on which every hit lands on the head. */
const headOnly = (head) => ({
  "house-plan": "own-head",
  plans: {
    version: 2,
    plans: [
      {
        id: "own-head",
        name: "Head only",
        ruleset: "house",
        races: [],
        parts: [{ id: "head", name: "Head", like: "head", region: "head", rolls: [1, 20], multiplier: 1, ...head }],
      },
    ],
  },
});

/** Gives a tab an adapter for a game system that applies damage itself. `calls` gets what it is asked to do. */
function adapt(tab, calls, more) {
  const move = (actor, by) => {
    const { value, max } = actor.system.attributes.hp;
    return actor.update({ [HP]: Math.max(0, Math.min(max, value + by)) });
  };
  tab.api.registerHost({
    id: tab.game.system.id,
    ruleset: "house",
    options: { locate: "major" },
    watchDamage: (reporter) => (tab.reporter = reporter),
    watchAttacks: (aims) => (tab.aims = aims),
    hitPoints: {
      change: (actor, by) => (calls.push({ change: by }), move(actor, by)),
      restore: (actor, changes) => (calls.push({ restore: changes }), move(actor, -changes[0].by)),
    },
    saves: {
      usual: "con",
      names: () => ({ con: "Constitution", dex: "Dexterity" }),
      async roll(_actor, save, difficulty) {
        calls.push({ save, difficulty });
        const roll = await new tab.client.Roll("1d20 + 4").evaluate();
        return { roll, passed: roll.total >= difficulty };
      },
    },
    ...more,
  });
}

async function openGame(settings = {}, more = {}) {
  const { table, gm, player } = await openTable({ ruleset: "house", settings });
  const calls = [];
  for (const tab of [gm, player]) adapt(tab, calls, more);
  const hp = (name = "Orc 1") => table.sheet(name).system.attributes.hp.value;
  let blows = 0;
  /** The game system takes the damage, and then reports it. */
  const deal = async (amount, { on = "Orc 1", by = "Fighter", d20 = ROLLS.chest, ...rest } = {}) => {
    const overkill = Math.max(0, amount - hp(on));
    await gm.updateActor(on, { [HP]: hp(on) - amount + overkill });
    const [attacker, victim] = [by, on].map((name) => gm.token(name).uuid);
    const report = { key: `blow-${++blows}`, attacker, victim, amount, overkill, kind: "attack", critical: false };
    await gm.act(() => gm.track(gm.reporter.report({ ...report, types: [], ...rest })), { d20 });
  };
  const wounds = (name = "Orc 1") => gm.api.wounds(gm.token(name).uuid);
  const withdraw = (key) => gm.act(() => gm.track(gm.reporter.withdraw(key)));
  return { table, gm, player, calls, hp, deal, wounds, withdraw };
}

const lineOf = (card) => card.texts(".hitloc-brief-line");

describe("which hits get a location", () => {
  const HITS = {
    light: [4, {}],
    heavy: [5, {}],
    critical: [1, { critical: true }],
    felling: [2, { hpBefore: 2 }],
    "already down": [2, { hpBefore: 0 }],
  };
  test.for([
    { locate: undefined, located: ["heavy", "critical", "felling"] },
    { locate: "critical", located: ["critical"] },
    { locate: "all", located: Object.keys(HITS) },
  ])("with house-locate $locate: $located", async ({ locate, located }) => {
    const { gm, deal } = await openGame(locate && { "house-locate": locate });
    const found = [];
    for (const [name, [amount, { hpBefore = 20, ...rest }]] of Object.entries(HITS)) {
      const before = gm.cards.length;
      await gm.updateActor("Orc 1", { [HP]: hpBefore });
      await deal(amount, rest);
      if (gm.cards.length > before) found.push(name);
    }
    expect(found).toEqual(located);
  });

  test.for([
    { victims: "characters", orc: {}, rogue: { chest: 6 } },
    { victims: "npcs", orc: { chest: 6 }, rogue: {} },
  ])("with house-victims $victims", async ({ victims, orc, rogue }) => {
    const { deal, wounds } = await openGame({ "house-victims": victims });
    await deal(6);
    await deal(6, { on: "Rogue", by: "Orc 2" });
    expect({ orc: wounds(), rogue: wounds("Rogue") }).toEqual({ orc, rogue });
  });
});

test("a damage roll that the module takes follows house-locate, unless its location is asked for", async () => {
  const settings = { "house-health": "module", "house-locate": "major" };
  const { gm } = await openTable({ ruleset: "house", settings });
  await gm.target("Orc 1");
  await gm.chat("/r 4 # damage");
  expect(gm.cards).toEqual([]);
  await gm.menu().press("Roll hit location");
  await gm.chat("/r 27 # damage");
  expect(gm.cards).toHaveLength(2);
  expect(gm.card().text).toContain("−27");
});

describe("a hit that the game system has dealt", () => {
  test("is one line and costs no click when it brings nothing", async () => {
    const { gm, player, deal, wounds, calls, hp } = await openGame();
    await deal(6);
    expect(lineOf(gm.card())).toEqual(["Chest · 6 damage"]);
    expect(lineOf(player.card())).toEqual(["Chest · A serious wound"]);
    expect({ wounds: wounds(), hp: hp(), calls }).toEqual({ wounds: { chest: 6 }, hp: 14, calls: [] });
  });

  test.for([
    { part: "leftLeg", condition: "prone" },
    { part: "chest", condition: "winded" },
    { part: "rightArm", condition: "dropped" },
    { part: "head", condition: "stunned" },
  ])("as a critical of 2 on the $part asks the system's save against $condition", async ({ part, condition }) => {
    const { table, gm, deal, wounds, calls } = await openGame();
    await deal(2, { critical: true, d20: ROLLS[part] });
    expect(Object.values(wounds())).toEqual([2]);
    expect(gm.card().text).toMatch(/Critical hit.*Constitution save, DC 11/);
    await gm.card().applyAll({ d20: 6 });
    expect(gm.card().text).toContain("Rolled 10 against Constitution 11: failed");
    expect(table.conditions("Orc 1")).toEqual([condition]);
    expect(calls).toEqual([{ save: "con", difficulty: 11 }]);
  });

  test("keeps the system's save through an Undo", async () => {
    const { gm, deal, calls } = await openGame();
    await deal(5, { d20: ROLLS.head });
    await gm.card().applyAll({ d20: 7 });
    await gm.card().undo();
    await gm.card().applyAll();
    expect(gm.card().text).toContain("Rolled 11 against Constitution 11: passed");
    expect(calls).toHaveLength(1);
  });

  test("rolls the save that an effect names", async () => {
    const save = { formula: "1d20 + @save.dex", direction: "over", against: 15 };
    const { gm, deal } = await openGame(headOnly({ effects: [{ threshold: { from: 25 }, save, condition: "prone" }] }));
    await deal(5);
    expect(gm.card().text).toContain("Dexterity save, DC 15");
  });

  test("asks somebody at 0 only for the saves that still matter, and shows all its damage", async () => {
    const save = { formula: "1d20 + @save", direction: "over", against: 11 };
    const effects = ["stunned", "maimed"].map((condition) => ({ threshold: { from: 25 }, save, condition }));
    const { gm, deal } = await openGame(headOnly({ effects }));
    await deal(27);
    expect(gm.card().text).toMatch(/Goes down.*27 damage.*Maimed/);
    await gm.updateActor("Orc 1", { [HP]: 5 });
    expect(gm.card().text).not.toContain("Stunned");
  });

  test("says that its victim is immune, with no save and no tick", async () => {
    const { table, gm, deal } = await openGame({}, { isImmune: (_actor, status) => status === "stunned" });
    await deal(5, { d20: ROLLS.head });
    expect(gm.card().texts(".is-spared")).toEqual([expect.stringMatching(/Stunned.*Immune/)]);
    expect(gm.card().offers("Apply all")).toBe(false);
    expect(table.conditions("Orc 1")).toEqual([]);
  });

  test("sets the statuses that its condition implies", async () => {
    const plan = headOnly({ effects: [{ threshold: { from: 25 }, condition: "stunned" }] });
    const { gm, deal } = await openGame(plan, { impliedStatuses: () => ["frightened"] });
    await deal(5);
    expect([...gm.actor("Orc 1").statuses]).toEqual(["stunned", "frightened"]);
  });

  test("fades as the system heals, and leaves no wound where temporary hit points took it", async () => {
    const { gm, deal, wounds } = await openGame();
    await deal(8);
    await gm.updateActor("Orc 1", { [HP]: 16 });
    expect(wounds()).toEqual({ chest: 4 });
    await deal(0, { on: "Orc 2", amount: 8 });
    expect({ cards: gm.cards.length, wounds: wounds("Orc 2") }).toEqual({ cards: 2, wounds: {} });
  });

  test("on a hidden token shows the player nothing", async () => {
    const { gm, player, deal } = await openGame();
    await gm.act(() => gm.token("Orc 1").update({ hidden: true }));
    await deal(6);
    expect(player.page.text).not.toMatch(/Chest|Orc 1 ?·|→/);
  });
});

describe("a part's multiplier", () => {
  test("deals the difference through the system, and Undo takes that back", async () => {
    const { gm, deal, hp, wounds, calls } = await openGame(headOnly({ multiplier: 2 }));
    await deal(12);
    expect(gm.card().text).toContain("12 more damage");
    expect({ hp: hp(), wounds: wounds() }).toEqual({ hp: 0, wounds: { head: 24 } });
    await gm.card().undo();
    expect({ hp: hp(), wounds: wounds() }).toEqual({ hp: 8, wounds: {} });
    expect(calls).toEqual([{ change: -12 }, { restore: [{ path: HP, by: -8 }] }]);
  });

  test.for([
    { amount: 10, left: 15 },
    { amount: 30, left: 5 },
    { amount: 50, left: 0 },
  ])("of a half leaves $left of 20 after a blow of $amount", async ({ amount, left }) => {
    const { deal, hp } = await openGame(headOnly({ multiplier: 0.5 }));
    await deal(amount);
    expect(hp()).toBe(left);
  });

  test.for([1, 2, 3, 4])("is dealt once if the writer closes after write %i of the card", async (count) => {
    const { table, gm, hp, calls } = await openGame(headOnly({ multiplier: 2 }));
    const second = await table.join(gm.user);
    adapt(second, calls);
    await gm.updateActor("Orc 1", { [HP]: 15 });
    let writes = 0;
    table.onWrite = () => ++writes === count && table.close(gm);
    const report = { key: "blow", victim: gm.token("Orc 1").uuid, amount: 5, kind: "attack", critical: false };
    await table.after(void gm.reporter.report({ ...report, types: [] }));
    await table.settle();
    expect(gm.isOpen).toBe(false);
    expect({ hp: hp(), wounds: second.api.wounds(second.token("Orc 1").uuid) }).toEqual({
      hp: 10,
      wounds: { head: 10 },
    });
  });
});

describe("extra damage", () => {
  test("joins its blow as one hit, which may then reach an effect", async () => {
    const plan = headOnly({ multiplier: 2, effects: [{ threshold: { from: 75 }, condition: "stunned" }] });
    const { table, gm, deal, hp, wounds, withdraw } = await openGame(plan);
    const now = () => ({ cards: gm.cards.length, hp: hp(), wounds: wounds(), conditions: table.conditions("Orc 1") });
    await deal(5);
    await deal(3, { kind: "extra" });
    expect(now()).toEqual({ cards: 1, hp: 4, wounds: { head: 16 }, conditions: ["stunned"] });

    await gm.updateActor("Orc 1", { [HP]: 7 });
    await withdraw("blow-2");
    expect(now()).toMatchObject({ cards: 1, hp: 10, conditions: [] });
    expect(wounds()).toEqual({ head: 10 });
  });

  test("makes a light blow heavy", async () => {
    const { gm, deal, wounds } = await openGame();
    await deal(3);
    await deal(3, { kind: "extra" });
    expect({ cards: gm.cards.length, wounds: wounds() }).toEqual({ cards: 1, wounds: { chest: 6 } });
  });

  test("joins no blow of another attacker or an earlier turn, and no public one if it is whispered", async () => {
    const { gm, deal, wounds } = await openGame();
    await deal(5);
    await deal(1, { kind: "extra", by: "Rogue" });
    await deal(1, { kind: "extra", whisper: [gm.game.user.id] });
    await gm.combat("nextTurn");
    await deal(1, { kind: "extra" });
    expect(wounds()).toEqual({ chest: 5 });
  });
});

describe("Hurt and Heal", () => {
  test.for(["system", "module"])("go through the system and back, with house-health %s", async (keeper) => {
    const { gm, hp, wounds, calls } = await openGame({ "house-health": keeper });
    const now = () => ({ hp: hp(), wounds: wounds() });
    await gm.hurt(["Orc 1"], { damage: "6", part: "chest" });
    await gm.hurt(["Orc 1"], { damage: "4", part: "abdomen" });
    await gm.command("applyWaiting");
    await gm.heal(["Orc 1"], { amount: "5", part: "chest" });
    expect(now()).toEqual({ hp: 15, wounds: { chest: 1, abdomen: 4 } });
    await gm.card().undo();
    expect(now()).toEqual({ hp: 10, wounds: { chest: 6, abdomen: 4 } });
    await gm.card(0).undo();
    expect(now()).toEqual({ hp: 16, wounds: { abdomen: 4 } });
    expect(calls.map(({ change, restore }) => change ?? -restore[0].by)).toEqual([-6, -4, 5, -5, 6]);
  });
});

describe("an aim", () => {
  async function aimed() {
    const game = await openGame();
    const { player } = game;
    await player.target("Orc 1");
    const window = await player.open("aim", "Fighter");
    expect(window.controls).toEqual([]);
    await window.pick("head");
    /** Rolls to hit as an adapter would, and gives the penalty. */
    const attack = async () => {
      const aim = player.aims.of(player.actor("Fighter"));
      await player.chat("/r 1d20");
      await player.act(() => player.track(player.aims.rolled(player.actor("Fighter"), aim !== undefined)));
      return aim?.penalty;
    };
    const rollDamage = async () => {
      await player.chat("/r 3");
      return player.game.messages.contents.at(-1).id;
    };
    return { ...game, attack, rollDamage };
  }

  test("is the penalty of one attack, and locates its damage even after the next attack", async () => {
    const { attack, rollDamage, deal, wounds, gm } = await aimed();
    expect(await attack()).toBe(-5);
    expect(gm.icons("Fighter")).toEqual([]);
    const first = await rollDamage();
    expect(await attack()).toBeUndefined();
    await deal(5, { message: await rollDamage() });
    await deal(2, { message: first });
    expect(wounds()).toEqual({ chest: 5, head: 2 });
  });

  test("that missed locates no later attack's damage", async () => {
    const { attack, deal, wounds } = await aimed();
    await attack();
    await attack();
    await deal(5);
    expect(wounds()).toEqual({ chest: 5 });
  });

  test("is kept while its attacker attacks somebody else", async () => {
    const { attack, player } = await aimed();
    await player.target("Orc 2");
    expect(await attack()).toBeUndefined();
    await player.target("Orc 1");
    expect(await attack()).toBe(-5);
  });
});
