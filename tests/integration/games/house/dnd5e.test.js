import { describe, expect, test, vi } from "vitest";
import fixture from "../../../fixtures/dnd5e-messages.json";
import { CORES, openTable } from "../../../support/open-table.js";

const ALL = { "house-locate": "all" };
const PLAIN = ["5.3", "5.2", "6", "5.3-de"];
const MIDI = ["5.3-midi", "6-midi"];
/** Rolls of the d20 table. */
const [LEG, CHEST, HEAD] = [1, 10, 20];

/** A critical for 8 points. */
const CRITICAL = { toHit: 20, d8: [2, 3] };

const open = (options = {}) => openTable({ system: "dnd5e", ...options });
const hp = (table, name) => table.sheet(name).system.attributes.hp;
const wounds = (gm, name) => gm.api.wounds(gm.token(name).uuid);
const statuses = (gm, name) => [...gm.actor(name).statuses].sort();

/** The blows that have a location and still stand. */
function located(table) {
  const cards = table.flagged("card").filter(({ data }) => !data.dismissed);
  return cards.flatMap(({ data }) =>
    (data.shots ?? []).map((shot) => ({
      victim: table.gm.client.database.find(shot.target.token).name,
      amount: Number(shot.damage),
      critical: shot.dealt?.critical,
      types: shot.damageTypes,
    })),
  );
}

/** Rolls an item's damage, and gives the message as the GM sees it. */
async function rollDamage(tab, item, dice, choices = {}) {
  const { client } = tab;
  const actor = client.canvas.tokens.controlled.at(-1).actor;
  const { id } = await tab.act(() => client.host.damage(client, actor, actor.items.getName(item), choices), dice);
  return tab.table.cardView(id);
}

/** The Fighter's Longsword hits Orc 1, and the GM applies it. */
async function strike({ gm, player }, { toHit = 15, d8 = 5, part = CHEST } = {}) {
  await player.attack("Longsword", { dice: { d20: toHit } });
  const roll = await rollDamage(player, "Longsword", { d8 });
  await roll.press("Apply to Orc 1", { d20: part });
  expect(gm.warnings).toEqual([]);
  return roll;
}

async function aim(tab, part) {
  await tab.command("aim");
  await tab.window("aim").pick(part);
}

const lastRoll = (tab) => tab.game.messages.contents.findLast(({ rolls }) => rolls.length > 0).rolls[0];

/** A sample as version 6 stores it. */
function typed({ flags: { dnd5e }, ...message }) {
  const targets = dnd5e.targets.map(({ uuid, ...target }) => ({ ...target, actor: uuid }));
  return {
    ...message,
    type: dnd5e.roll.type,
    system: { activity: dnd5e.activity ?? null, item: dnd5e.item ?? null, targets },
  };
}

describe.for(["5.3", "6"])("a sample in the form of %s", (release) => {
  test.for(fixture.samples)("$id: $what", async ({ by, message, applied = [], right }) => {
    const { table, gm, player } = await open({ release, settings: ALL });
    const author = by === "GM" ? gm : player;
    const { ChatMessage } = author.client.globals;
    const data = { ...(release === "6" ? typed(message) : message), speaker: ChatMessage.getSpeaker() };
    const { id } = await author.act(() => ChatMessage.create(data));
    const damages = message.rolls.map(({ total, options }) => ({ value: total, type: options.type }));
    for (const { actor, amount, options } of applied) {
      const whole = damages.reduce((sum, { value }) => sum + value, 0) * options.multiplier;
      const trait = { 0: "di", 0.5: "dr" }[amount / whole];
      if (trait) await gm.updateActor(actor, { [`system.traits.${trait}.value`]: [damages[0].type] });
      const heard = [];
      gm.client.hooks.once("dnd5e.applyDamage", (_actor, taken) => heard.push(taken));
      await gm.act(() =>
        gm.actor(actor).applyDamage(damages, { ...options, originatingMessage: gm.game.messages.get(id) }),
      );
      expect(heard, "what the system took").toEqual([amount]);
    }
    expect(located(table)).toMatchObject(right.locations.map((location) => ({ critical: false, ...location })));
    expect(gm.warnings).toEqual([]);
  });
});

describe("with no setting changed", () => {
  test.for(PLAIN)("a critical in %s shows a part, a wound and its effect", async (release) => {
    const seats = await open({ release });
    const { table, gm } = seats;
    await strike(seats, { toHit: 20, d8: [1, 1], part: HEAD });
    expect(located(table)).toEqual([{ victim: "Orc 1", amount: 5, critical: true, types: ["slashing"] }]);
    expect(gm.card().text).toMatch(/Fighter → Orc 1 ?Longsword.*Head.*Stunned.*Constitution/);
    expect(wounds(gm, "Orc 1")).toEqual({ head: 5 });
    expect(hp(table, "Orc 1").value).toBe(15);
  });

  test.for(CORES)("a failed save stuns, which incapacitates, and Undo ends both (v%i)", async (core) => {
    const seats = await open({ core });
    const { table, gm } = seats;
    await strike(seats, { ...CRITICAL, part: HEAD });
    await gm.card().applyAll({ d20: 9 });
    expect(statuses(gm, "Orc 1")).toEqual(["incapacitated", "stunned"]);
    await gm.card().undo();
    expect(statuses(gm, "Orc 1")).toEqual([]);
    expect(hp(table, "Orc 1").value).toBe(12);
  });

  test.for([[[]], [["prone"]]])(
    "Undo of a knockout takes the Prone that it brought, and leaves %j",
    async ([before]) => {
      const seats = await open({ settings: { "house-plan": "d20-humanoid" } });
      const { gm } = seats;
      for (const status of before) await gm.act(() => gm.actor("Orc 1").toggleStatusEffect(status));
      await strike(seats, { d8: 8, part: HEAD });
      await gm.card().applyAll({ d20: [19, 2] });
      expect(statuses(gm, "Orc 1")).toEqual(["incapacitated", "prone", "unconscious"]);
      await gm.card().undo();
      expect(statuses(gm, "Orc 1")).toEqual(before);
    },
  );

  test("the system rolls the save, with its proficiency", async () => {
    const { gm } = await open();
    await gm.select("Orc 1");
    await gm.target("Fighter");
    await gm.act(() => gm.attackFromSheet("Orc 1", "Axe", ["Fighter"], {}), { d20: 20 });
    await (await rollDamage(gm, "Axe", { d12: [2, 2] })).press("Apply to Fighter", { d20: HEAD });
    await gm.card().applyAll({ d20: 7 });
    expect(gm.card().text).toContain("11");
    expect(statuses(gm, "Fighter")).toEqual([]);
  });

  test("a light hit gets no card and no write of ours", async () => {
    const seats = await open();
    const roll = await rollDamage(seats.player, "Longsword", { d8: 1 });
    const before = seats.table.hub.writes.length;
    await roll.press("Apply to Orc 1");
    expect(seats.table.hub.writes.slice(before)).toHaveLength(1);
  });

  test("a victim who is immune is asked for no save", async () => {
    const { gm, player } = await open();
    await player.target("Golem");
    await player.attack("Longsword", { dice: { d20: 20 } });
    await (await rollDamage(player, "Longsword", { d8: [4, 4] })).press("Apply to Golem", { d20: HEAD });
    expect(gm.card().text).toMatch(/immune/i);
    expect(gm.card().text).not.toContain("Constitution");
    expect(gm.actor("Golem").effects.size).toBe(0);
  });

  test("a victim at 0 is asked for no save", async () => {
    const seats = await open();
    await seats.gm.updateActor("Orc 1", { "system.attributes.hp.value": 3 });
    await strike(seats, { ...CRITICAL, part: HEAD });
    expect(located(seats.table)).toMatchObject([{ amount: 8 }]);
    expect(seats.gm.card().text).not.toContain("Constitution");
  });

  test("a stun that was set on the token counts as ours does", async () => {
    const { gm } = await open();
    await gm.act(() => gm.actor("Orc 1").toggleStatusEffect("stunned"));
    expect((await gm.open("body", "Orc 1")).text).toContain("Stunned");
  });
});

describe("the damage is the system's", () => {
  test("a tray's preview and a roll that is never applied get nothing", async () => {
    const { table, gm, player } = await open({ settings: ALL });
    const previews = [];
    gm.client.hooks.on("dnd5e.calculateDamage", (_actor, { amount }) => void previews.push(amount));
    await rollDamage(player, "Longsword", { d8: 5 });
    expect(previews).toContain(8);
    expect(located(table)).toEqual([]);
  });

  test("a type that the victim is immune to is left out", async () => {
    const { table, player } = await open({ settings: ALL });
    await player.target("Golem");
    await (await rollDamage(player, "Flame Tongue", { d8: 4, d6: [3, 3] })).press("Apply to Golem");
    expect(located(table)).toMatchObject([{ amount: 7, types: ["slashing"] }]);
  });

  test("temporary hit points count towards the blow", async () => {
    const seats = await open();
    await seats.gm.updateActor("Orc 1", { "system.attributes.hp.temp": 5 });
    await strike(seats);
    expect(located(seats.table)).toMatchObject([{ amount: 8 }]);
    expect(hp(seats.table, "Orc 1")).toMatchObject({ value: 17, temp: 0 });
  });

  test("a player may apply it to their own character", async () => {
    const { table, gm, player } = await open();
    await gm.select("Orc 1");
    await gm.target("Fighter");
    const { id } = await rollDamage(gm, "Axe", { d12: 8 });
    await player.page.within(`[data-message-id="${id}"]`).press("Apply to Fighter", { d20: CHEST });
    expect(located(table)).toMatchObject([{ victim: "Fighter", amount: 10 }]);
    expect(wounds(gm, "Fighter")).toEqual({ chest: 10 });
  });

  test.for(PLAIN)("in %s Fireball, healing and a typed number get no location", async (release) => {
    const { table, gm, player } = await open({ release, settings: ALL });
    await player.target("Orc 1", "Orc 2");
    const fireball = await rollDamage(player, "Fireball", { d6: Array(8).fill(2) });
    await fireball.press("Apply to Orc 1");
    await fireball.press("Apply half to Orc 2");
    await (await rollDamage(player, "Cure Wounds", { d8: [1, 1] })).press("Apply to Orc 1");
    await rollDamage(player, "Longsword", { d8: 1 });
    await gm.act(() => gm.actor("Orc 2").applyDamage(4, { isDelta: true }));
    expect({ first: hp(table, "Orc 1").value, second: hp(table, "Orc 2").value }).toEqual({ first: 9, second: 8 });
    expect(located(table)).toEqual([]);
  });

  test("in 5.2 an older roll is found by its amount and type", async () => {
    const { table, player } = await open({ release: "5.2" });
    const sword = await rollDamage(player, "Longsword", { d8: 5 });
    await rollDamage(player, "Fireball", { d6: Array(8).fill(1) });
    await sword.press("Apply to Orc 1");
    expect(located(table)).toMatchObject([{ amount: 8, types: ["slashing"] }]);
  });

  test("a message of an unknown form gets no guess", async () => {
    const { table, gm } = await open({ settings: ALL });
    await gm.chat("/r 8 # Longsword - Damage Roll");
    const originatingMessage = gm.game.messages.contents.at(-1);
    await gm.act(() => gm.actor("Orc 1").applyDamage([{ value: 8, type: "slashing" }], { originatingMessage }));
    expect(located(table)).toEqual([]);
  });

  test.for(["gm", "blind"])("a %s roll's card is kept from other players", async (audience) => {
    const { gm, player } = await open();
    await gm.select("Orc 1");
    await gm.target("Orc 2");
    await (await rollDamage(gm, "Axe", { d12: 8 }, { audience })).press("Apply to Orc 2");
    expect(gm.cards).toHaveLength(1);
    expect(player.cards).toEqual([]);
  });
});

describe.for(["5.3", "5.2", "6"])("one blow in %s", (release) => {
  async function shoot() {
    const { table, gm } = await open({ release });
    await gm.select("Rogue");
    await gm.target("Orc 1");
    return { table, gm };
  }

  test("includes its Sneak Attack, until that is given back", async () => {
    const { table, gm } = await shoot();
    await (await rollDamage(gm, "Shortbow", { d6: 3 })).press("Apply to Orc 1", { d20: CHEST });
    const sneak = await rollDamage(gm, "Sneak Attack", { d6: [3, 4] });
    await sneak.press("Apply to Orc 1");
    expect(located(table)).toMatchObject([{ amount: 13 }]);
    expect(wounds(gm, "Orc 1")).toEqual({ chest: 13 });
    await sneak.press("Give back to Orc 1");
    expect(wounds(gm, "Orc 1")).toEqual({ chest: 6 });
  });

  test("becomes heavy by its Sneak Attack", async () => {
    const { table, gm } = await shoot();
    await (await rollDamage(gm, "Shortbow", { d6: 1 })).press("Apply to Orc 1");
    expect(located(table)).toEqual([]);
    await (await rollDamage(gm, "Sneak Attack", { d6: [3, 4] })).press("Apply to Orc 1");
    expect(located(table)).toMatchObject([{ amount: 11 }]);
  });

  test("does not include a Magic Missile", async () => {
    const { table, gm } = await shoot();
    await (await rollDamage(gm, "Shortbow", { d6: 3 })).press("Apply to Orc 1");
    await (await rollDamage(gm, "Magic Missile", { d4: 2 })).press("Apply to Orc 1");
    expect(located(table)).toMatchObject([{ amount: 6 }]);
  });
});

describe("damage that is given back", () => {
  test.for(PLAIN)("in %s takes its wound and effect with it, and no other", async (release) => {
    const seats = await open({ release });
    const { table, gm } = seats;
    await strike(seats, { d8: 3, part: CHEST });
    const roll = await strike(seats, { ...CRITICAL, part: HEAD });
    await gm.card().applyAll({ d20: 2 });
    await roll.press("Give back to Orc 1");
    expect(wounds(gm, "Orc 1")).toEqual({ chest: 6 });
    expect(statuses(gm, "Orc 1")).toEqual([]);
    expect(hp(table, "Orc 1").value).toBe(14);
  });

  test("is a new blow when it is applied again, even after a reload", async () => {
    const seats = await open({ settings: ALL });
    const { table } = seats;
    const roll = await strike(seats);
    await roll.press("Give back to Orc 1");
    const gm = (table.gm = await table.reload(seats.gm));
    await table.cardView(roll.id).press("Apply half to Orc 1", { d20: LEG });
    expect(wounds(gm, "Orc 1")).toEqual({ "left-leg": 4 });
    await table.cardView(roll.id).press("Give back to Orc 1");
    expect(located(table)).toEqual([]);
  });

  test("leaves the blow if it had been applied twice", async () => {
    const seats = await open();
    const roll = await strike(seats);
    await roll.press("Apply to Orc 1");
    expect(located(seats.table)).toHaveLength(1);
    await roll.press("Give back to Orc 1");
    expect(wounds(seats.gm, "Orc 1")).toEqual({ chest: 8 });
  });
});

describe("hit points change only through the system", () => {
  function countApplied(gm) {
    const amounts = [];
    gm.client.hooks.on("dnd5e.applyDamage", (_actor, amount) => void amounts.push(amount));
    return amounts;
  }

  test.for(["5.3", "5.2"])("in %s a multiplier's difference is dealt once, and Undo gives it back", async (release) => {
    const parts = [{ id: "head", name: "Head", like: "head", region: "head", rolls: [1, 20], aim: -2, multiplier: 2 }];
    const plans = { version: 1, plans: [{ id: "own-mine", name: "Mine", ruleset: "house", races: [], parts }] };
    const seats = await open({ release, settings: { plans, "house-plan": "own-mine" } });
    const { table, gm } = seats;
    const amounts = countApplied(gm);
    await strike(seats);
    expect(amounts).toEqual([8, 8]);
    expect(hp(table, "Orc 1").value).toBe(4);
    expect(located(table)).toHaveLength(1);
    await gm.card().undo();
    expect(hp(table, "Orc 1").value).toBe(12);
  });

  test("Hurt takes temporary hit points first, and its Undo restores them", async () => {
    const { table, gm } = await open();
    await gm.updateActor("Orc 1", { "system.attributes.hp.temp": 3 });
    const amounts = countApplied(gm);
    await gm.hurt(["Orc 1"], { damage: "4", part: "chest" });
    await gm.page.within(".hitloc-card", -1).applyAll();
    expect(amounts).toEqual([4]);
    expect(hp(table, "Orc 1")).toMatchObject({ value: 19, temp: 0 });
    await gm.page.within(".hitloc-card", -1).undo();
    expect(hp(table, "Orc 1")).toMatchObject({ value: 20, temp: 3 });
  });

  test("the Undo of Heal leaves temporary hit points alone", async () => {
    const { table, gm } = await open();
    await gm.updateActor("Orc 1", { "system.attributes.hp.value": 10, "system.attributes.hp.temp": 3 });
    const amounts = countApplied(gm);
    await gm.heal(["Orc 1"], { amount: "5" });
    expect(amounts).toEqual([-5]);
    await gm.page.within(".hitloc-card", -1).undo();
    expect(hp(table, "Orc 1")).toMatchObject({ value: 10, temp: 3 });
  });
});

describe("an aim", () => {
  test.for(["5.3", "5.2", "6"])("in %s is one attack's penalty, and locates its damage", async (release) => {
    const { gm, player } = await open({ release });
    await aim(player, "head");
    await player.attack("Longsword", { dice: { d20: [15, 15] } });
    expect(lastRoll(player).formula).toBe("2d20kl - 2 + 5");
    const roll = await rollDamage(player, "Longsword", { d8: 1 });
    await player.attack("Longsword", { dice: { d20: 15 } });
    expect(lastRoll(player).formula).toBe("1d20 + 5");
    await roll.press("Apply to Orc 1");
    expect(wounds(gm, "Orc 1")).toEqual({ head: 4 });
  });

  test("that missed does not steer the next hit", async () => {
    const seats = await open();
    await aim(seats.player, "head");
    await seats.player.attack("Longsword", { dice: { d20: [2, 2] } });
    await strike(seats, { part: LEG });
    expect(wounds(seats.gm, "Orc 1")).toEqual({ "left-leg": 8 });
  });

  test("outlasts a roll that is cancelled", async () => {
    const { player } = await open();
    await aim(player, "head");
    player.client.hooks.once("dnd5e.preRollAttackV2", () => false);
    await player.attack("Longsword");
    await player.attack("Longsword");
    expect(lastRoll(player).formula).toBe("2d20kl - 2 + 5");
  });
});

describe.for(MIDI)("with %s", (release) => {
  const midiCard = (table) => table.cardView(table.gm.game.messages.contents.find(({ flags }) => flags["midi-qol"]).id);

  test("a player's critical is located with no click", async () => {
    const { table, gm, player } = await open({ release });
    await player.attack("Longsword", { dice: { d20: [20, LEG], d8: [1, 1] } });
    expect(located(table)).toEqual([{ victim: "Orc 1", amount: 5, critical: true, types: ["slashing"] }]);
    expect(gm.card().text).toMatch(/Fighter → Orc 1 ?Longsword/);
  });

  test("a miss and a Fireball get no location", async () => {
    const { table, player } = await open({ release, settings: ALL });
    await player.attack("Longsword", { dice: { d20: 2 } });
    await player.attack("Fireball", { dice: { d6: Array(8).fill(2), d20: 19 } });
    expect(hp(table, "Orc 1").value).toBe(12);
    expect(located(table)).toEqual([]);
  });

  test("Reverse takes the wound back, and applying again brings one", async () => {
    const { table, gm, player } = await open({ release });
    await player.attack("Longsword", { dice: { d20: [15, CHEST], d8: 5 } });
    await midiCard(table).press("Reverse");
    expect(wounds(gm, "Orc 1")).toEqual({});
    await midiCard(table).press("Apply again", { d20: LEG });
    expect(wounds(gm, "Orc 1")).toEqual({ "left-leg": 8 });
  });

  test("an aim counts once and locates the hit", async () => {
    const { gm, player } = await open({ release });
    await aim(player, "head");
    await player.attack("Longsword", { dice: { d20: [15, 15], d8: 1 } });
    expect(lastRoll(player).formula).toBe("2d20kl - 2 + 5");
    expect(wounds(gm, "Orc 1")).toEqual({ head: 4 });
  });
});

test.for(["5.3", "6"])("the self-check's beliefs about dnd5e hold on the imitation of %s", async (release) => {
  vi.stubGlobal("navigator", { userAgent: "Node" });
  vi.stubGlobal("location", new URL("http://localhost:30000/"));
  const { gm, player } = await open({ release });
  await rollDamage(player, "Longsword");
  await gm.act(() => gm.track(gm.api.selfCheck()));
  const { textContent } = gm.page.within('[role="region"]', -1).element;
  expect(textContent.match(/^ok +dnd5e: /gm), textContent).toHaveLength(6);
  expect(textContent).not.toMatch(/^FAILED +(A whole hit|The sheet|The throw-away)/m);
});
