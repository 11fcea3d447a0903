import { describe, expect, test } from "vitest";
import { FORMAT } from "../../../src/foundry/flags.ts";
import { flaggedIn, FORMATS, loadWorld, worldsOf } from "../../support/fixtures.js";
import { MODULE } from "../../support/headless-table.js";
import { Patient } from "../../support/health-table.js";
import { openTable } from "../../support/open-table.js";

// A fight that was stored halfway goes on. `freeze/campaign-samples.js` has what was played before.

const STAMINA = "system.stamina.value";

/** `cards` has a view for each card of the sample. Another seed than its own keeps new ids from repeating stored ones. */
async function resume({ table: options, ids, stored }) {
  const seats = await openTable({ cards: "N", ...options, seed: 2 }, stored);
  const { table } = seats;
  const cards = Object.fromEntries(Object.entries(ids).map(([name, { card }]) => [name, table.cardView(card)]));
  return { ...seats, ids, cards, patient: (name, path = STAMINA) => new Patient(table, name, path) };
}

describe.each(FORMATS)("a campaign of format %i", (format) => {
  const open = (name) => resume(loadWorld(format, name));

  test.for(worldsOf(format))("shows every card of %s, with no complaint", async (name) => {
    const { table, gm, player } = await open(name);
    for (const { id } of table.flagged("card")) expect(table.cardView(id).text).toMatch(/→|Healed|Frag Grenade/);
    expect(gm.page.text).not.toMatch(/damaged|newer Hit Locations|HITLOC\./);
    expect([...gm.warnings, ...player.warnings]).toEqual([]);
  });

  test("keeps each cause of a condition, with its clock", async () => {
    const { gm, cards, patient } = await open("causes");
    const rook = patient("Rook");
    expect(rook.state).toEqual({ health: 45, wounds: { chest: 10 }, conditions: ["dazed"] });
    expect(gm.clocks("Rook")).toEqual(["Dazed 30"]);
    await cards.long.undo();
    expect(rook.state).toEqual({ health: 51, wounds: { chest: 4 }, conditions: ["dazed"] });
    expect(gm.clocks("Rook")).toEqual(["Dazed 12"]);
    await gm.combat("nextRound", 2);
    expect(rook.conditions).toEqual([]);
  });

  test("carries an unlinked token's wounds and clock into new play", async () => {
    const { gm, cards, patient } = await open("causes");
    const thug = patient("Thug 1");
    expect(thug.state).toEqual({ health: 33, wounds: { chest: 8, "left-leg": 4 }, conditions: ["dazed"] });
    const healing = await thug.heal(6);
    expect(thug.wounds).toEqual({ chest: 4, "left-leg": 2 });
    await gm.combat("nextRound");
    expect(gm.clocks("Thug 1")).toEqual(["Dazed 6"]);
    await healing.undo();
    await cards.unlinked.undo();
    expect(thug.state).toEqual({ health: 41, wounds: { "left-leg": 4 }, conditions: [] });
    expect(/approximate/i.test(cards.unlinked.text)).toBe(format === 1);
  });

  test("does not write to an unlinked token that is not used", async () => {
    const { table, gm, patient } = await open("causes");
    await patient("Rook").hurt(3);
    await gm.combat("nextRound");
    expect(patient("Thug 2").wounds).toEqual({ "left-arm": 7 });
    const { id } = gm.token("Thug 2");
    const writes = table.hub.writes.filter(({ type }) => !["ChatMessage", "Combat", "Setting"].includes(type));
    expect(writes.length).toBeGreaterThan(0);
    expect(writes.filter((write) => JSON.stringify(write).includes(id))).toEqual([]);
  });

  test("undoes a healing, which brings back what it cured, and then the hit", async () => {
    const { cards, patient } = await open("healing");
    const rook = patient("Rook");
    expect(cards.curing.text).toMatch(/Stamina \+10 \(45 → 55\).*No longer: Incapacitated/);
    await cards.curing.undo();
    expect(rook.state).toEqual({ health: 45, wounds: { "left-arm": 10 }, conditions: ["incapacitated"] });
    await cards.disabling.undo();
    expect(rook.state).toEqual({ health: 55, wounds: {}, conditions: [] });
  });

  test("undoes a healed hit, and then its healing", async () => {
    const { cards, patient } = await open("healing");
    await cards.disabling.undo();
    await cards.curing.undo();
    expect(patient("Rook").state).toEqual({ health: 55, wounds: {}, conditions: [] });
  });

  test("undoes a healing of one part, and leaves one that was undone", async () => {
    const { cards, patient } = await open("healing");
    expect(cards.undone.text).toContain("Undone");
    expect(cards.undone.offers("Undo")).toBe(false);
    await cards.partial.undo();
    expect(patient("Thug 1").state).toEqual({ health: 33, wounds: { chest: 12 }, conditions: [] });
  });

  test("undoes the treatment of an eye, and then its hit", async () => {
    const { cards, patient } = await open("treated-eye");
    const unicorn = patient("Unicorn", "system.locations.head.wounds");
    expect(unicorn.state).toMatchObject({ health: 3, conditions: ["blinded", "crippled head", "incapacitated"] });
    await cards.treating.undo();
    const untreated = ["agony", "blinded", "crippled head", "incapacitated"];
    expect(unicorn.state).toMatchObject({ health: 4, conditions: untreated });
    await cards.blinding.undo();
    expect(unicorn.state).toEqual({ health: 0, wounds: {}, conditions: [] });
  });

  test("brings nothing back by undoing an eye's treatment after its hit", async () => {
    const { cards, patient } = await open("treated-eye");
    await cards.blinding.undo();
    await cards.treating.undo();
    expect(patient("Unicorn", "system.locations.head.wounds").state).toEqual({ health: 0, wounds: {}, conditions: [] });
  });

  test("undoes the hit on a treated eye", async () => {
    const { cards, patient } = await open("treated-eye");
    await cards.blinding.undo();
    expect(patient("Unicorn", "system.locations.head.wounds").state).toEqual({ health: 0, wounds: {}, conditions: [] });
  });

  test("undoes a blast, and applies one where the GM had placed it", async () => {
    const { table, cards } = await open("blasts");
    const staminas = () => ({ first: table.stamina("Thug 1"), second: table.stamina("Thug 2") });
    expect(staminas()).toEqual({ first: 37, second: 41 });
    await cards.applied.undo();
    expect(staminas()).toEqual({ first: 45, second: 45 });
    await cards.astray.applyAll({ d100: [99, 99] });
    const [, damage] = /= (\d+)/.exec(cards.astray.text);
    expect(staminas()).toEqual({ first: 45 - damage, second: 45 - damage });
  });

  test("keeps the saves against direct damage, rolled or overruled, through Undo and Apply all", async () => {
    const { table, cards } = await open("hurts");
    const thugs = () =>
      ["Thug 1", "Thug 2", "Thug 3"].map((name) => ({
        stamina: table.stamina(name),
        conditions: table.conditions(name),
      }));
    const saved = [
      { stamina: 40, conditions: [] },
      { stamina: 34, conditions: ["dazed"] },
      { stamina: 40, conditions: [] },
    ];
    expect(thugs()).toEqual(saved);
    await cards.saved.undo();
    expect(thugs()).toEqual(Array(3).fill({ stamina: 45, conditions: [] }));
    await cards.saved.applyAll();
    expect(thugs()).toEqual(saved);
  });

  test("overrules a stored save, and rolls one that waits", async () => {
    const { cards, patient } = await open("hurts");
    await cards.saved.press("Overrule: passed");
    expect(patient("Thug 2").state).toEqual({ health: 40, wounds: { chest: 5 }, conditions: [] });
    await cards.ready.applyAll({ d100: 99 });
    expect(patient("Rook").state).toEqual({ health: 44, wounds: { chest: 11 }, conditions: ["dazed"] });
  });

  test("applies a fall that waits", async () => {
    const { gm, cards, patient } = await open("fall");
    const before = patient("Pegasus").wounds;
    expect(cards.falling.text).toMatch(/Falling → Pegasus.*2d20/);
    await cards.falling.applyAll();
    expect(patient("Pegasus").wounds).not.toEqual(before);
    expect(gm.token("Pegasus").elevation).toBe(0);
    await cards.falling.undo();
    expect(gm.token("Pegasus").elevation).toBe(20);
    expect(patient("Pegasus").wounds).toEqual(before);
  });

  test("withdraws a fall with the hit that caused it", async () => {
    const { cards, patient } = await open("fall");
    await cards.crippling.undo();
    expect(patient("Pegasus").state).toMatchObject({ conditions: [] });
    expect(patient("Pegasus").wounds).toEqual({});
    expect(cards.falling.offers("Apply all")).toBe(false);
  });

  test("keeps a dropped weapon and the sheet's penalties, until their hits are undone", async () => {
    const { gm, player, cards } = await open("attacker");
    const effects = () => gm.actor("Rook").effects.map(({ name }) => name);
    expect(effects().sort()).toEqual(["Dropped: Laser Pistol", "Injuries (Hit Locations)", "Numbed: Right arm"]);
    expect((await player.open("attack", "Rook")).text).toContain("should not be attacking (Dropped: Laser Pistol)");
    await cards.disarming.undo();
    await cards.numbing.undo();
    expect(effects()).toEqual([]);
  });

  test("remembers a weapon's grip", async () => {
    const { table, player, ids } = await open("habit");
    await player.declare({ attacker: "Unicorn", targets: ["Raider 1"], weapon: ids.weapon, dice: { d100: 90 } });
    expect(table.flagged("card")).toHaveLength(2);
    expect(table.flagged("card").at(-1).data.shots[0].values.grip).toBe("saddle");
  });

  test("remembers what the GM said of an armour", async () => {
    const { table, cards } = await open("armour");
    await cards.ready.applyAll();
    expect(table.stamina("Thug 1")).toBe(38);
    await cards.applied.undo();
    expect(table.stamina("Thug 1")).toBe(41);
  });

  test("leaves a corpse dead until the hit on it is undone too", async () => {
    const { gm, cards, patient } = await open("corpse");
    await cards.killing.undo();
    expect(patient("Thug 1").state).toEqual({ health: -3, wounds: { chest: 48 }, conditions: ["dead"] });
    await cards.onCorpse.undo();
    expect(patient("Thug 1").state).toEqual({ health: 45, wounds: {}, conditions: [] });
    expect(gm.defeated).toEqual([]);
  });

  describe("in starfrontiers", () => {
    const PATH = "system.stamina.current";

    test("takes nothing twice for a hit that waits", async () => {
      const { cards, patient } = await open("taken-by-system");
      await cards.ready.applyAll();
      expect(patient("Thug 1", PATH).state).toEqual({ health: 37, wounds: { chest: 8 }, conditions: [] });
      await cards.ready.undo();
      expect(patient("Thug 1", PATH).health).toBe(45);
    });

    test("gives back the damage of a hit that is skipped now", async () => {
      const { cards, patient } = await open("taken-by-system");
      await cards.ready.set("Skip this hit", true);
      expect(patient("Thug 1", PATH).health).toBe(45);
    });

    test("applies a hit that had been skipped", async () => {
      const { cards, patient } = await open("taken-by-system");
      expect(patient("Thug 2", PATH).health).toBe(45);
      await cards.skipped.set("Skip this hit", false);
      await cards.skipped.applyAll();
      expect(patient("Thug 2", PATH).health).toBe(37);
    });

    test("counts each of two hits once, of which the later had been applied", async () => {
      const { cards, patient } = await open("taken-by-system");
      await cards.refunded.applyAll();
      expect(patient("Thug 3", PATH).state).toEqual({ health: 29, wounds: { chest: 16 }, conditions: [] });
      await cards.applied.undo();
      expect(patient("Thug 3", PATH).health).toBe(37);
    });
  });

  test("keeps a GM's own effects, and a wound that the game system has yet to take", async () => {
    const { gm, cards, patient } = await open("house-rules");
    const orc = patient("Orc 1", "system.attributes.hp.value");
    expect(orc.wounds).toEqual({ head: 6, legs: 3 });
    expect(gm.clocks("Orc 1").sort()).toEqual(["Poisoned 18", "Ringing"]);
    await orc.type(11);
    expect(orc.wounds).toEqual({ head: 6, legs: 3 });
    await cards.taken.undo();
    expect(orc.state).toEqual({ health: 11, wounds: { legs: 3 }, conditions: [] });
    await cards.ready.applyAll();
    expect(gm.icons("Orc 2")).toEqual(["Ringing"]);
  });

  const HURT = { health: 45, wounds: { "left-arm": 10 }, conditions: ["incapacitated"] };
  const WHOLE = { health: 55, wounds: {}, conditions: [] };
  const unfinished = ["before", "after"].flatMap((when) => [
    { name: `apply-${when}-sheet`, finished: HURT, button: "Undo", reversed: WHOLE },
    { name: `undo-${when}-sheet`, finished: WHOLE, button: "Apply all", reversed: HURT },
    { name: `heal-${when}-sheet`, finished: WHOLE, button: "Undo", reversed: HURT },
  ]);
  test.for(unfinished)("finishes $name once, and can reverse it", async ({ name, finished, button, reversed }) => {
    const { table, gm, ids, patient } = await open(name);
    expect(patient("Rook").state).toEqual(finished);
    table.gm = await table.reload(gm);
    expect(patient("Rook").state).toEqual(finished);
    await table.cardView(ids.on.card).press(button);
    expect(patient("Rook").state).toEqual(reversed);
  });

  describe.each([
    { fault: "from a newer release", spoil: (flags) => (flags.version = FORMAT + 1), says: "newer Hit Locations" },
    { fault: "damaged", spoil: spoilShapes, says: "damaged" },
  ])("with data that is $fault", ({ spoil, says }) => {
    /** Spoils the documents that `isSpoilt` picks. `expectUntouched` checks that they are still as they were. */
    async function openSpoilt(isSpoilt) {
      const world = loadWorld(format, "causes");
      const spoilt = flaggedIn(world.stored).filter(({ uuid }) => isSpoilt(uuid, world.ids));
      expect(spoilt).toHaveLength(1);
      const [{ uuid, flags }] = spoilt;
      spoil(flags);
      const opened = await resume(world);
      const expectUntouched = () => expect(opened.table.hub.store.whole(uuid).flags[MODULE]).toEqual(flags);
      return { ...opened, expectUntouched };
    }

    test("on a card says so there, and the other cards work", async () => {
      const { gm, cards, patient, expectUntouched } = await openSpoilt((uuid, { long }) => uuid.endsWith(long.card));
      expect(cards.long.text).toContain(says);
      await gm.command("applyWaiting");
      await cards.short.undo();
      expect(patient("Rook").health).toBe(49);
      expectUntouched();
    });

    test.for([
      { name: "Rook", pattern: /^Actor\.\w+$/, card: "long", health: 45 },
      { name: "Thug 1", pattern: /Token\.Thug1\w*\.Actor\.\w+$/, card: "unlinked", health: 33 },
    ])("on $name refuses an Undo by name, and the others still take hits", async ({ name, pattern, card, health }) => {
      const { gm, cards, patient, expectUntouched } = await openSpoilt((uuid) => pattern.test(uuid));
      await cards[card].undo();
      expect(gm.warnings.at(-1)).toContain(says);
      expect(gm.warnings.at(-1)).toContain(name.replace(" 1", ""));
      expect(patient(name).health).toBe(health);
      await patient("Thug 2").hurt(3);
      await gm.combat("nextRound");
      expect(patient("Thug 2").health).toBe(35);
      expectUntouched();
    });

    test("on an effect names it, lets it be, and runs the other clocks", async () => {
      const { gm, patient, expectUntouched } = await openSpoilt((uuid) => /^Actor\.\w+\.ActiveEffect/.test(uuid));
      await gm.combat("nextRound", 6);
      expect(patient("Thug 1").conditions).toEqual([]);
      expect(gm.warnings).toContainEqual(expect.stringMatching(new RegExp(`Dazed.*${says}`)));
      expectUntouched();
    });
  });
});

describe("a stored health log", () => {
  test.for(FORMATS)("of format %i takes nothing for a healing whose hit had been undone", async (format) => {
    const { cards, patient } = await resume(loadWorld(format, "healing"));
    await cards.overtaking.undo();
    expect(patient("Thug 2").state).toEqual({ health: 45, wounds: {}, conditions: [] });
  });

  test("leaves starfrontiers its damage when a waiting hit is dismissed after a later one was applied", async () => {
    const { cards, patient } = await resume(loadWorld(FORMAT, "taken-by-system"));
    await cards.refunded.press("Dismiss");
    expect(patient("Thug 3", "system.stamina.current").health).toBe(29);
  });
});

/** Puts a number in place of every record and list. */
function spoilShapes(flags) {
  for (const [key, value] of Object.entries(flags)) if (typeof value === "object") flags[key] = 7;
}
