import { describe, expect, test } from "vitest";
import { checkDraft } from "../../../src/rules/own-plans/check.ts";
import { exportPlan, importPlan } from "../../../src/rules/own-plans/plan-file.ts";
import { RULESETS } from "../../../src/rules/rulesets.ts";
import { FORMATS, loadWorld, readFixture } from "../../support/fixtures.js";
import { MODULE } from "../../support/headless-table.js";
import { Patient } from "../../support/health-table.js";
import { openTable } from "../../support/open-table.js";

// Play goes on from the shapes that format 1 lacked. `freeze/effect-samples.js` has what was played before.

describe.each(FORMATS.filter((format) => format >= 2))("format %i", (format) => {
  /** Another seed than the fixture's, or new ids would repeat the stored ones. */
  async function open(name) {
    const { table: options, ids, stored } = loadWorld(format, name);
    const seats = await openTable({ cards: "N", ...options, seed: 2 }, stored);
    const { table, gm } = seats;
    const orc = (token) => new Patient(table, token, "system.attributes.hp.value");
    return {
      ...seats,
      cards: Object.fromEntries(Object.entries(ids).map(([key, { card }]) => [key, table.cardView(card)])),
      orc: orc("Orc 1"),
      otherOrc: orc("Orc 2"),
      speed: (token) => Number.parseInt(gm.client.host.sheet(gm.actor(token)).speed),
    };
  }

  test("imports a plan of version 2 whole, and exports it the same", () => {
    const text = readFixture(format, "exported-plan-version-2.json");
    const file = JSON.parse(text);
    const house = RULESETS.find(({ id }) => id === "house");
    const { plan, faults } = checkDraft(importPlan(text, "mine", RULESETS), house);
    expect({ version: file.version, faults }).toEqual({ version: 2, faults: [] });
    expect(JSON.parse(exportPlan(plan))).toEqual(file);
  });

  test.for(["dnd5e", "pf2e"])("in %s keeps two endings, a draw, a value and a linked item", async (system) => {
    const { gm, cards, orc, speed } = await open(`own-effects-${system}`);
    expect(gm.icons("Orc 1")).toContain("Maimed: Arms");
    await orc.heal(5, "arms");
    expect(gm.icons("Orc 1")).not.toContain("Maimed: Arms");

    const drawn = () => cards.drawing.texts(".hitloc-draw");
    const result = ["Lingering Injuries 3 Torn knee You have a Limp until it is set."];
    expect(drawn()).toEqual(result);
    await cards.drawing.undo();
    expect(drawn()).toEqual([]);
    expect(gm.icons("Orc 1")).not.toContain("Frightened 2");
    await cards.drawing.applyAll({ d6: 1 });
    expect(drawn()).toEqual(result);
    expect(gm.icons("Orc 1")).toContain("Frightened 2");

    expect(speed("Orc 1")).toBe(speed("Orc 2") - 10);
    await cards.limping.undo();
    expect(gm.actor("Orc 1").items.getName("Limp")).toBeUndefined();
    expect(speed("Orc 1")).toBe(speed("Orc 2"));

    await gm.act(() => gm.client.host.rest(gm.client, gm.actor("Orc 1")));
    expect({ icons: gm.icons("Orc 1"), warnings: gm.warnings }).toEqual({ icons: [], warnings: [] });
  });

  test("applies a stored plan's total and shared effect to new hits", async () => {
    const { gm, otherOrc } = await open("own-effects-dnd5e");
    await otherOrc.hurt(1, "arms");
    expect(otherOrc.conditions).toEqual(["maimed arms"]);
    expect(gm.icons("Orc 1"), "a leg that was hit without felling").not.toContain("Lame");
    await otherOrc.hurt(35, "legs");
    expect(gm.icons("Orc 2")).toContain("Lame");
  });

  test("ends a condition with its attacker's next turn, and takes a linked effect with Undo", async () => {
    const { gm, cards, speed } = await open("called-shot");
    const icons = () => gm.icons("Orc 1").sort();
    expect(speed("Orc 1")).toBe(speed("Orc 2") - 10);
    await gm.combat("nextRound");
    await gm.combat("nextTurn");
    expect(gm.game.combat.combatant.token.name).toBe("Fighter");
    expect(icons()).toEqual(["Frightened 2", "Hobbled", "Stunned"]);
    await gm.combat("nextTurn");
    expect(icons()).toEqual(["Frightened 2", "Hobbled"]);
    await cards.aimed.undo();
    expect({ icons: icons(), speed: speed("Orc 1") }).toEqual({ icons: [], speed: speed("Orc 2") });
  });

  test("goes on bleeding once a turn, until the save is passed", async () => {
    const { table, gm, cards, orc } = await open("bleeding");
    async function playRound(dice) {
      await gm.act(() => gm.game.combat.update({ round: gm.game.combat.round + 1 }), dice);
      await gm.command("applyWaiting");
      table.hub.dice.clear();
    }
    await gm.combat("previousTurn");
    await gm.combat("nextTurn");
    expect(table.flagged("card")).toHaveLength(2);
    expect(orc.state).toMatchObject({ health: 35, conditions: ["bleeding"] });
    await cards.turn.undo();
    expect(orc.state).toMatchObject({ health: 38, conditions: ["bleeding"] });
    await cards.turn.applyAll();
    await playRound({ d4: 2, d20: 11 });
    expect(orc.state).toMatchObject({ health: 33, conditions: ["bleeding"] });
    await playRound({ d4: 1, d20: 12 });
    expect(orc.state).toMatchObject({ health: 32, conditions: [] });
    await playRound({ d4: 4 });
    expect({ health: orc.health, cards: table.flagged("card").length }).toEqual({ health: 32, cards: 4 });
  });

  test("still says why an attack got no card", async () => {
    const { gm } = await open("missed");
    await gm.menu(0).press("Why no hit card?");
    expect(gm.messages.at(-1)).toContain("The attack missed");
  });

  test("remembers what the GM said that an item is", async () => {
    const { gm, cards } = await open("item-kinds");
    expect(cards.ready.text).toContain("Disarmed: Jagdgewehr");
    await gm.act(() => gm.game.settings.set(MODULE, "items", {}));
    expect(cards.ready.text).toContain("Disarmed: 10mm Pistol");
  });
});
