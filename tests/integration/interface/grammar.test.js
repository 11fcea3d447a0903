import { expect, test } from "vitest";
import { bundleModule } from "../../support/bundle.js";
import { RequestTable } from "../../support/request-table.js";

const runModule = await bundleModule();

/** Gives what words a key for a GM whose language has only these strings. */
async function speaking(lang, HITLOC) {
  const { gm } = await RequestTable.start(runModule, { tabs: { gm: { language: { lang, strings: { HITLOC } } } } });
  return (key, data) => gm.module.words({ key, data });
}

test("Polish takes its three plural forms, also where English has one, and English where it has none", async () => {
  const say = await speaking("pl", {
    time: { days: { one: "{count} dzień", few: "{count} dni", many: "{count} dni", other: "{count} dnia" } },
    limit: { dice: { one: "{most} kostka", few: "{most} kostki", many: "{most} kostek", other: "{most} kostki" } },
  });
  expect([1, 2, "1d4"].map((count) => say("time.days", { count }))).toEqual(["1 dzień", "2 dni", "1d4 dnia"]);
  expect([1, 22, 100].map((most) => say("limit.dice", { most }))).toEqual(["1 kostka", "22 kostki", "100 kostek"]);
  expect(say("time.hours", { count: 5 })).toBe("5 hours");
});

test("Foundry's cn has Chinese lists, and one plural form", async () => {
  const say = await speaking("cn", {
    time: { days: { other: "{count}天" } },
    notice: { expiredTogether: "{conditions}" },
  });
  expect(say("time.days", { count: 1 })).toBe("1天");
  expect(say("notice.expiredTogether", { conditions: ["甲", "乙", "丙"] })).toBe("甲、乙和丙");
});

test("a condition is known by its flags, whatever its effect is called", async () => {
  const table = await RequestTable.start(runModule, { tabs: { gm: { lang: "cn" } } });
  const { gm } = table;
  const on = await table.hit("Rook", "Thug 1", "right-arm", 23);
  await table.do({ action: "apply", card: on.card });
  expect(table.conditions("Thug 1")).toEqual(["numbed right-arm"]);
  const renamed = gm.actor("Thug 1").effects.map(({ id }) => ({ _id: id, name: "Taub: Rechter Arm" }));
  await table.after(gm.actor("Thug 1").updateEmbeddedDocuments("ActiveEffect", renamed));
  expect(table.conditions("Thug 1")).toEqual(["numbed right-arm"]);
  await table.after(gm.game.time.advance(3600));
  await table.after(gm.game.combat.update({ round: 20 }));
  expect(table.conditions("Thug 1")).toEqual([]);
});
