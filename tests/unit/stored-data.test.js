import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { asJson, getProperty } from "../../practice/shared/data.ts";
import { FORMAT } from "../../src/foundry/flags.ts";
import { checkDraft } from "../../src/rules/own-plans/check.ts";
import { importPlan } from "../../src/rules/own-plans/plan-file.ts";
import { RULESETS } from "../../src/rules/rulesets.ts";
import { bundleModule } from "./games/bundle.js";
import { Scene } from "./games/scene.js";
import { MODULE } from "./games/table.js";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const FIXTURES = join(import.meta.dirname, "../fixtures");
const NEWER = new RegExp(`newer Hit Locations \\(format ${FORMAT + 1}\\)`);

let runModule;
beforeAll(async () => {
  runModule = await bundleModule();
});

const read = (format, file) => readFileSync(join(FIXTURES, `format-${format}`, file), "utf8");
const load = (format, name) => JSON.parse(read(format, `worlds/${name}.json`));
const importIt = (text) => importPlan(text, "mine", RULESETS);

/** Every document that holds flags of the module's. */
function flaggedIn({ collections }) {
  return Object.entries(collections).flatMap(([path, documents]) =>
    Object.entries(documents).flatMap(([id, source]) => {
      const flags = source?.flags[MODULE];
      return flags ? [{ uuid: `${path}.${id}`, flags }] : [];
    }),
  );
}

/** Another seed than the fixture's, or new ids would repeat the stored ones. */
async function resume({ table, ids, stored }) {
  return { ...ids, scene: await Scene.start(runModule, { ...table, seed: 2 }, stored) };
}

describe.each(Array.from({ length: FORMAT }, (_, index) => index + 1))("format %i", (format) => {
  const worlds = readdirSync(join(FIXTURES, `format-${format}`, "worlds")).map((file) => file.replace(".json", ""));
  const open = (name) => resume(load(format, name));

  test.for(worlds)("opens %s whole", async (name) => {
    // An unfinished healing also stored where each cured cause had been, which nothing reads.
    const unread = (key, value) =>
      key === "cured" ? value.map(({ effect: _, disabled: __, ...rest }) => rest) : value;
    const { table, stored } = JSON.parse(read(format, `worlds/${name}.json`), unread);
    const scene = new Scene(runModule, { cards: "N", ...table });
    scene.restore(stored);
    const { module, client } = await scene.open("player");
    const readers = {
      card: module.readCard,
      notice: module.readNotice,
      stamp: module.readStamp,
      ...(name === "conditions" && { mark: (effect) => module.causesOn(effect)[0] }),
      causes: module.causesOn,
      numbers: module.typedNumbers,
      body: module.bodyOf,
      attacks: (actor, kept) =>
        Object.fromEntries(
          RULESETS.filter(({ id }) => kept[id]).map((each) => {
            // What the sheet says would be laid over what was typed.
            const attackFields = each.attackFields.map((field) => ({ ...field, stat: undefined }));
            return [each.id, module.typedWeapon({ ...each, attackFields }, actor)];
          }),
        ),
    };
    expect(flaggedIn(stored).length).toBeGreaterThan(0);
    for (const { uuid, flags } of flaggedIn(stored)) {
      // The other keys have no reader but the play that goes on from them.
      const shapes = Object.entries(flags).filter(([key]) => key in readers);
      expect(flags.version).toBe(format);
      for (const [key, kept] of shapes)
        expect(asJson(readers[key](client.database.find(uuid), kept)), `${key} of ${uuid}`).toMatchObject(kept);
    }
  });

  test("has a sample of every shape", () => {
    const all = worlds.flatMap((name) => flaggedIn(load(format, name).stored).map(({ flags }) => flags));
    const found = (pick) => [...new Set(all.flatMap((flags) => pick(flags) ?? []))].sort().join(" ");
    expect(found(Object.keys)).toBe(
      "attacks body card causes habits label mark notice numbers operations penalties seen stamp version wounds",
    );
    expect(found(({ notice }) => notice?.kind)).toBe("aftermath offer reminder report revival sequel waiting welcome");
    expect(found(({ stamp }) => stamp?.state)).toBe("handled passed released waiting");
    expect(found(({ card }) => card?.ruleset)).toBe("equestria fuzion house star-frontiers");
    expect(found(({ card }) => card?.operation?.undo)).toBe("false true");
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
    expect([scene.stamina("Guard"), suit.system.accumulatedDamage]).toEqual([stamina, wear]);
    expect(scene.conditions("Guard")).toEqual(conditions);
    expect(scene.card(on.card)).toMatchObject({ operation: null, operations: [] });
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
    const { actor, effect } = scene.flagged("notice").find(({ data }) => data.kind === "sequel").data;
    await scene.do({ action: "confirm", actor, effect });
    expect(scene.conditions("Thug 1")).toEqual(["dead"]);

    const { card } = await scene.attack("Rook", "Guard", { weapon: "Auto Pistol" }, scene.player);
    expect(scene.card(card).shots[0]).toMatchObject({
      aim: "head",
      values: { steady: true },
      cover: ["abdomen", "right-leg", "left-leg"],
      offers: expect.arrayContaining([expect.objectContaining({ id: "right-arm", amount: -5 })]),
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
    const { settings } = load(format, "own-sheet").stored;
    const { scene, on } = await open("own-sheet");
    expect(scene.gm.module.ownPlans()).toMatchObject(settings[`${MODULE}.plans`].plans);
    expect(scene.gm.module.mappedPaths()).toEqual({ stamina: "system.health.value" });
    const before = scene.sheet("Thug 1").system.health.value;
    await scene.do({ action: "apply", ...on });
    expect(scene.sheet("Thug 1").system.health.value).toBe(before - 4);
  });

  test("imports an exported plan", () => {
    const text = read(format, "exported-plan.json");
    expect(checkDraft(importIt(text), RULESETS[0]).plan).toMatchObject(JSON.parse(text).plan);
  });
});

describe("data of a newer format", () => {
  /** Opens a world in which the documents that have this flag are from the future, and can tell if they changed. */
  async function openNewer(name, key) {
    const world = load(FORMAT, name);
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

  test("on a card is neither finished, applied nor undone, and keeps its receipts", async () => {
    const { scene, on, expectUntouched } = await openNewer("unfinished-apply", "card");
    for (const action of ["apply", "undo"]) expect(await scene.send({ action, ...on })).toMatch(NEWER);
    await scene.do({ action: "applyWaiting" });
    expectUntouched();
    expect(scene.sheet("Guard").flags[MODULE].operations).toHaveLength(1);
  });

  test("on an effect neither expires, heals nor is cleared", async () => {
    const { scene, expectUntouched } = await openNewer("conditions", "mark");
    await scene.do({ action: "passTime", seconds: 86_400 });
    await scene.after(scene.gm.actor("Rook").update({ "system.stamina.value": 55 }));
    await scene.do({ action: "clearConditions" });
    expectUntouched();
    expect(scene.gm.notices.join()).toMatch(NEWER);
  });

  test("on a stamp gets no card", async () => {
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
    const world = load(FORMAT, "own-sheet");
    const stored = Object.assign(world.stored.settings[`${MODULE}.${key}`], { version: FORMAT + 1 });
    const { scene } = await resume(world);
    const { module } = scene.gm;
    expect(await scene.after(module[save](empty).catch(({ text }) => module.words(text)))).toMatch(NEWER);
    expect(module.setting(key)).toEqual(stored);
  });

  test("in an exported plan is refused", () => {
    const file = JSON.parse(read(FORMAT, "exported-plan.json"));
    expect(() => importIt(JSON.stringify({ ...file, version: file.version + 1 }))).toThrow("ownPlan.newer");
  });
});
