import { expect, test } from "vitest";
import { openTable } from "../../support/open-table.js";

async function say(gm, name, kind) {
  const { type } = gm.game.settings.menus.get("hit-locations.itemsMenu");
  await gm.act(() => new type().render(true));
  const window = gm.page.within("#hitloc-items");
  await window.set(name, kind);
  await window.press("Save item kinds");
}

const rename = (gm, name, to) => gm.act(() => gm.actor("Unicorn").items.getName(name).update({ name: to }));

test("a gun that the GM calls a rifle is the one that a hit on a rifle finds, until that is taken back", async () => {
  const { gm } = await openTable({ ruleset: "equestria" });
  await rename(gm, "Hunting Rifle", "Jagdgewehr");
  await gm.declare({
    attacker: "Raider 1",
    targets: ["Unicorn"],
    damage: "20",
    values: { base: 200 },
    dice: { d100: 6 },
  });
  await gm.card().set("Part", "Rifle or shotgun");
  expect(gm.card().text).toContain("Disarmed: 10mm Pistol");
  await say(gm, "Jagdgewehr", "Rifle");
  expect(gm.card().text).toContain("Disarmed: Jagdgewehr");
  await say(gm, "Jagdgewehr", "Automatic: Pistol");
  expect(gm.card().text).toContain("Disarmed: 10mm Pistol");
});

test("a weapon is a blade once the GM says so, also after its grip was remembered", async () => {
  const { gm } = await openTable({ ruleset: "equestria" });
  await rename(gm, "Combat Knife", "Messer");
  await gm.declare({
    attacker: "Unicorn",
    targets: ["Raider 1"],
    weapon: "Messer",
    dice: { d100: 90 },
  });
  await gm.card().set("Wielded by", "Telekinesis");
  await say(gm, "Messer", "Blade");
  const window = await gm.open("attack", "Unicorn");
  await window.set("Weapon", "Messer");
  const chosen = [...window.element.querySelectorAll("option[selected]")].map(({ value }) => value);
  expect(chosen).toEqual(expect.arrayContaining(["blade", "telekinesis"]));
});

test("a roll's label is heard alike, whatever the language of its roller's client", async () => {
  const { gm, player } = await openTable({ system: "worldbuilding", tabs: { player: { lang: "de" } } });
  await player.chat("/r 1d100cs<=55 # Laser attack", { d100: 15 });
  await player.chat("/r 1d100cs<=55 # Angriffswurf", { d100: 15 });
  await player.chat("/r 1d100cs<=55 # Klettern", { d100: 15 });
  expect(gm.cards).toHaveLength(2);
});
