import { beforeAll, describe, expect, test, vi } from "vitest";
import { asJson, getProperty } from "../../../practice/shared/data.ts";
import { FORMAT } from "../../../src/foundry/flags.ts";
import { checkDraft } from "../../../src/rules/own-plans/check.ts";
import { importPlan } from "../../../src/rules/own-plans/plan-file.ts";
import { RULESETS } from "../../../src/rules/rulesets.ts";
import { bundleModule } from "../../support/bundle.js";
import { flaggedIn, FORMATS, loadWorld, readFixture, worldsOf } from "../../support/fixtures.js";
import { RequestTable } from "../../support/request-table.js";
import { MODULE } from "../../support/headless-table.js";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const NEWER = new RegExp(`newer Hit Locations \\(format ${FORMAT + 1}\\)`);

let runModule;
beforeAll(async () => {
  runModule = await bundleModule();
});

const importIt = (text) => importPlan(text, "mine", RULESETS);

const COMMON_SHAPES = {
  stamps: "handled passed released waiting",
  rulesets: "equestria fuzion house star-frontiers",
  unfinished: "apply undo",
};
const SHAPES = {
  1: {
    ...COMMON_SHAPES,
    keys: "attacks body card causes habits label mark notice numbers operations penalties seen stamp version wounds",
    notices: "aftermath offer reminder report revival sequel waiting welcome",
    cards: "",
    causes: "",
    entries: "",
  },
  2: {
    ...COMMON_SHAPES,
    keys: "attacks body card causes dormant habits inHand label log notice numbers penalties receipts stamp turns version",
    notices: "aftermath reminder report revival sequel waiting welcome",
    cards: "attack damage healing",
    causes: "aim condition cover injury sheet",
    entries: "edit heal hit mark struck system",
  },
};

/** What the readers must still give of a document's flags of format 1, whose shapes have changed since. */
function keptFrom({ card, notice, stamp, mark, causes, wounds, ...unchanged }) {
  const kept = { ...unchanged };
  if (card) {
    const { ruleset, options, dice } = card;
    const shots = card.shots.map(({ id, weapon, values, hits }) => ({
      id,
      weapon,
      values,
      hits: hits.map(({ id, strike, wound }) => ({
        id,
        location: strike,
        ...(wound && { wound: { rolled: wound.rolled } }),
      })),
    }));
    const patients = card.shots.map(({ target }) => ({ snapshot: target }));
    kept.card = { ruleset, options, dice, ...(card.heals ? { patients } : { shots }) };
  }
  // An offer, and a reminder that had not stored its words, become reports.
  const becomesReport = notice?.kind === "offer" || (notice?.kind === "reminder" && !notice.said);
  if (becomesReport) kept.notice = { kind: "report" };
  else if (notice?.actor) {
    const subjects = [notice, ...(notice.others ?? [])].map(({ actor, name, said }) => ({
      actor,
      name,
      ...(said && { conditions: said }),
    }));
    const { kind: reason, movement, mayAttack } = notice;
    kept.notice = {
      kind: "conditions",
      reason,
      subjects,
      ...(movement && { movement }),
      ...(mayAttack && { mayAttack }),
    };
  } else if (notice) kept.notice = notice;
  if (stamp) {
    const attacks = stamp.attacks?.map(({ attacker, targets, weapon }) => ({ attacker, targets, weapon }));
    kept.stamp = { ...stamp, ...(attacks && { attacks }) };
  }
  if (mark) kept.causes = (causes ?? [mark]).map(({ condition, clock }) => ({ condition, ...(clock && { clock }) }));
  if (wounds) kept.log = [{ base: { wounds: wounds.parts } }];
  return kept;
}

/** Another seed than the fixture's, or new ids would repeat the stored ones. */
async function resume({ table, ids, stored }) {
  return { ...ids, scene: await RequestTable.start(runModule, { ...table, seed: 2 }, stored) };
}

describe.each(FORMATS)("format %i", (format) => {
  const worlds = worldsOf(format);
  const open = (name) => resume(loadWorld(format, name));

  test.for(worlds)("opens %s whole", async (name) => {
    const { table, stored } = loadWorld(format, name);
    const scene = new RequestTable(runModule, { cards: "N", ...table });
    scene.restore(stored);
    // A game system's adapter loads on demand.
    const { module, client } = await scene.after(scene.open("player"));
    const readers = {
      card: module.readCard,
      notice: module.readNotice,
      stamp: module.readAttackFlag,
      causes: module.causesOn,
      dormant: module.dormantOn,
      log: module.logsOn,
      numbers: module.typedNumbers,
      body: module.bodyOf,
      attacks: (actor, kept) =>
        Object.fromEntries(
          RULESETS.filter(({ id }) => kept[id]).map((each) => {
            // What the sheet says would be laid over what was typed.
            const fields = each.attack.fields.map((field) => ({ ...field, stat: undefined }));
            return [each.id, module.typedWeapon({ ...each, attack: { ...each.attack, fields } }, actor)];
          }),
        ),
    };
    expect(module.ownPlans()).toMatchObject(stored.settings[`${MODULE}.plans`]?.plans ?? []);
    expect(flaggedIn(stored).length).toBeGreaterThan(0);
    for (const { uuid, flags } of flaggedIn(stored)) {
      const document = client.database.find(uuid);
      expect(document.flags[MODULE].version).toBe(format);
      // The other keys have no reader but the play that goes on from them.
      const shapes = Object.entries(format === FORMAT ? flags : keptFrom(flags)).filter(([key]) => key in readers);
      for (const [key, kept] of shapes)
        expect(asJson(readers[key](document, kept)), `${key} of ${uuid}`).toMatchObject(kept);
    }
  });

  test("has a sample of every shape", () => {
    const all = worlds.flatMap((name) => flaggedIn(loadWorld(format, name).stored).map(({ flags }) => flags));
    const found = (pick) => [...new Set(all.flatMap((flags) => pick(flags) ?? []))].sort().join(" ");
    expect({
      keys: found(Object.keys),
      notices: found(({ notice }) => notice?.reason ?? notice?.kind),
      stamps: found(({ stamp }) => stamp?.state),
      rulesets: found(({ card }) => card?.ruleset),
      cards: found(({ card }) => card?.kind),
      causes: found(({ causes }) => causes?.flatMap(({ kind }) => kind ?? [])),
      entries: found(({ log }) => log?.flatMap(({ entries }) => entries.map(({ kind }) => kind))),
      unfinished: found(({ card }) => card?.operations?.map(({ verb, undo }) => verb ?? (undo ? "undo" : "apply"))),
    }).toEqual(SHAPES[format]);
  });

  test.for([
    ["star-frontiers", "Rook", "stamina.value", [24, 55, 35, 15], ["numbed left-leg", "prone"]],
    ["fuzion", "Solo", "damage", [14, 0, 3, 6], []],
    [
      "equestria",
      "Unicorn",
      "locations.head.wounds",
      [4, 0, 3, 6],
      ["agony", "blinded", "crippled head", "incapacitated"],
    ],
  ])("undoes and applies %s cards", async ([ruleset, name, path, expected, conditions]) => {
    const { scene, applied, ready, undone, skipped, dismissed, missed } = await open(`${ruleset}-cards`);
    const health = () => getProperty(scene.sheet(name).system, path);
    const seen = [health()];
    expect(scene.conditions(name)).toEqual(conditions);
    await scene.do({ action: "undo", ...applied });
    for (const { card } of [skipped, dismissed, missed]) await scene.do({ action: "apply", card });
    expect(scene.conditions(name)).toEqual([]);
    seen.push(health());
    for (const on of [ready, undone]) {
      await scene.do({ action: "apply", ...on });
      seen.push(health());
    }
    expect(seen).toEqual(expected);
  });

  test.for([
    ["apply", 20, 30, ["numbed right-arm"]],
    ["undo", 50, 0, []],
  ])("finishes an unfinished %s, once", async ([action, stamina, wear, conditions]) => {
    const { scene, on } = await open(`unfinished-${action}`);
    const guard = scene.sheet("Guard");
    const suit = guard.items.find(({ name }) => name === "Skeinsuit");
    expect(scene.stamina("Guard")).toEqual(stamina);
    expect(suit.system.accumulatedDamage).toEqual(wear);
    expect(scene.conditions("Guard")).toEqual(conditions);
    expect(scene.card(on.card)).toMatchObject({ operations: [] });
  });

  test("takes up waiting attacks and a waiting bump", async () => {
    const { scene, choosing } = await open("stamps");
    const { messages } = scene.flagged("notice").find(({ data }) => data.kind === "waiting").data;
    expect(scene.flagged("card")).toHaveLength(2);
    await scene.do({ action: "resume", messages, value: true });
    expect(scene.flagged("card")).toHaveLength(4);
    scene.hub.dice.force({ d10: 4 });
    await scene.do({ action: "bump", ...choosing, part: "abdomen" }, scene.player);
    await scene.do({ action: "apply", ...choosing });
    expect(scene.stamina("Thug 1")).toBe(41);
  });

  test("keeps its conditions running", async () => {
    const { scene } = await open("conditions");
    const { data } = scene.flagged("notice").find(({ data }) => (data.reason ?? data.kind) === "sequel");
    const { actor, conditions } = data.subjects?.[0] ?? data;
    const { effect } = conditions?.[0] ?? data;
    await scene.do({ action: "confirm", actor, effect });
    expect(scene.conditions("Thug 1")).toEqual(["dead"]);

    const { card } = await scene.attack("Rook", "Guard", { weapon: "Auto Pistol" }, scene.player);
    expect(scene.card(card).shots[0]).toMatchObject({
      aim: "head",
      values: { steady: true },
      cover: ["abdomen", "right-leg", "left-leg"],
      situationalModifiers: expect.arrayContaining([expect.objectContaining({ id: "right-arm", amount: -5 })]),
    });

    expect(scene.conditions("Rook")).toContain("numbed right-arm");
    await scene.do({ action: "passTime", seconds: 86_400 });
    expect(scene.conditions("Rook")).not.toContain("numbed right-arm");
    expect(scene.conditions("Thug 3")).toEqual(["coma"]);

    expect(scene.conditions("Thug 5")).toEqual(["unconscious"]);
    await scene.after(scene.gm.actor("Thug 5").update({ "system.stamina.value": 1 }));
    expect(scene.conditions("Thug 5")).toEqual([]);
  });

  test("keeps a GM's own plan and sheet mapping", async () => {
    const { settings } = loadWorld(format, "own-sheet").stored;
    const { scene, on } = await open("own-sheet");
    expect(scene.gm.module.ownPlans()).toMatchObject(settings[`${MODULE}.plans`].plans);
    expect(scene.gm.module.mappedPaths()).toEqual({ stamina: "system.health.value" });
    const before = scene.sheet("Thug 1").system.health.value;
    await scene.do({ action: "apply", ...on });
    expect(scene.sheet("Thug 1").system.health.value).toBe(before - 4);
  });

  test.for(["exported-plan.json", "exported-plan-with-effects.json"])("imports %s", (file) => {
    const text = readFixture(format, file);
    const { plan } = JSON.parse(text);
    const ruleset = RULESETS.find(({ id }) => id === plan.ruleset);
    expect(checkDraft(importIt(text), ruleset).plan).toMatchObject(plan);
  });
});

describe("data of a newer format", () => {
  /** Opens a world in which the documents that have this flag are from the future, and can tell if they changed. */
  async function openNewer(name, key) {
    const world = loadWorld(FORMAT, name);
    const newer = flaggedIn(world.stored).filter(({ flags }) => flags[key]);
    for (const { flags } of newer) Object.assign(flags, { version: FORMAT + 1, novelty: true });
    const opened = await resume(world);
    const expectUntouched = () => {
      expect(newer.length).toBeGreaterThan(0);
      for (const { uuid, flags } of newer) expect(opened.scene.hub.store.read(uuid).flags[MODULE]).toEqual(flags);
      expect(opened.scene.errors).toEqual([]);
    };
    return { ...opened, expectUntouched };
  }

  test("on a card is neither finished, applied nor undone", async () => {
    const { scene, on, expectUntouched } = await openNewer("unfinished-apply", "card");
    for (const action of ["apply", "undo"]) expect(await scene.send({ action, ...on })).toMatch(NEWER);
    await scene.do({ action: "applyWaiting" });
    expectUntouched();
  });

  test("on an effect neither expires, heals nor is cleared", async () => {
    const { scene, expectUntouched } = await openNewer("conditions", "causes");
    await scene.do({ action: "passTime", seconds: 86_400 });
    await scene.after(scene.gm.actor("Rook").update({ "system.stamina.value": 55 }));
    await scene.do({ action: "clearConditions" });
    expectUntouched();
    expect(scene.gm.notices.join()).toMatch(NEWER);
  });

  test("on an attack flag gets no card", async () => {
    const { scene, expectUntouched } = await openNewer("stamps", "stamp");
    const messages = scene.flagged("stamp").map(({ id }) => id);
    for (const value of [true, false]) await scene.do({ action: "resume", messages, value });
    expectUntouched();
    expect(scene.flagged("card")).toHaveLength(2);
    expect(scene.reports().join()).toMatch(NEWER);
  });

  test("on a notice rolls nothing", async () => {
    const { scene, expectUntouched } = await openNewer("conditions", "notice");
    const { id } = scene.flagged("notice").find(({ data }) => data.kind === "aftermath");
    expect(await scene.send({ action: "rollLasting", card: id })).toMatch(NEWER);
    expectUntouched();
  });

  test("on an actor takes no damage and no numbers", async () => {
    const { scene, on, expectUntouched } = await openNewer("own-sheet", "numbers");
    const [sheet, { actor }] = [scene.sheet("Thug 1"), scene.uuids("Thug 1")];
    for (const request of [
      { action: "apply", ...on },
      { action: "numbers", actor, ruleset: "star-frontiers", value: { maxStamina: 1 } },
      { action: "body", actor, value: "" },
    ])
      expect(await scene.send(request)).toMatch(NEWER);
    expectUntouched();
    expect(scene.sheet("Thug 1")).toEqual(sheet);
  });

  test.for([
    ["paths", "saveMappedPaths", {}],
    ["plans", "saveOwnPlans", []],
  ])("in the %s setting is neither used nor overwritten", async ([key, save, empty]) => {
    const world = loadWorld(FORMAT, "own-sheet");
    const stored = Object.assign(world.stored.settings[`${MODULE}.${key}`], { version: FORMAT + 1 });
    const { scene } = await resume(world);
    const { module } = scene.gm;
    expect(await scene.after(module[save](empty).catch(({ text }) => module.words(text)))).toMatch(NEWER);
    expect(module.setting(key)).toEqual(stored);
  });

  test("in an exported plan is refused", () => {
    const file = JSON.parse(readFixture(FORMAT, "exported-plan.json"));
    expect(() => importIt(JSON.stringify({ ...file, version: 3 }))).toThrow("ownPlan.newer");
  });
});
