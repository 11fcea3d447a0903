import { expect } from "./browser-table.js";

/** The hit cards in a seat's chat log, the oldest first. */
const cards = (seat) => seat.locator(".hitloc-card").filter({ hasText: "→" });
export const card = (seat) => cards(seat).last();
export const notice = (seat, text) => seat.locator(".hitloc-card").filter({ hasText: text });
export const windowOf = (seat, name) => seat.locator(`.hitloc-window.hitloc-${name}`);
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });

export async function press(seat, scope, name, dice) {
  if (dice) await seat.table.force(dice);
  await button(scope, name).click();
  await seat.table.settled();
}

export const applyAll = (gm, dice, scope = card(gm)) => press(gm, scope, "Apply all", dice);
export const undo = (gm, scope = card(gm)) => press(gm, scope, "Undo");

export async function pick(seat, part, window = "bump") {
  await windowOf(seat, window).locator(`button[data-part="${part}"]`).click();
  await seat.table.settled();
}

export const offered = (seat, window = "bump") =>
  windowOf(seat, window)
    .locator("button[data-part]")
    .evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.part));

/** Sets a labelled control as a user would, unfolding the card's corrections if it is among them. */
export async function set(seat, scope, label, value) {
  const named = { name: label, exact: typeof label === "string", includeHidden: true };
  const roles = ["checkbox", "combobox", "spinbutton", "textbox"].map((role) => scope.getByRole(role, named));
  const control = roles.reduce((all, role) => all.or(role)).first();
  await control.waitFor({ state: "attached" });
  if (!(await control.isVisible())) await scope.getByText("Edit", { exact: true }).first().click();
  if (typeof value === "boolean") await control.click();
  else if (await control.evaluate(({ tagName }) => tagName === "SELECT")) await control.selectOption({ label: value });
  else {
    await control.fill(String(value));
    await control.blur();
  }
  await seat.table.settled();
}

export async function fromHud(seat, token, command) {
  await button(await seat.openHud(token), command).dispatchEvent("click");
  await seat.table.settled();
}

export async function takeCover(gm, token, preset) {
  await gm.select(token);
  await fromHud(gm, token, "Cover");
  await press(gm, windowOf(gm, "cover"), new RegExp(`^${preset}`));
}

export const stamina = async (seat, name) => (await seat.actor(name)).system.stamina.value;
export const heal = (gm, name, value) => gm.updateActor(name, { "system.stamina.value": value });
export const expectIcons = (seat, name, icons) => expect.poll(() => seat.icons(name)).toEqual(icons);

export const uuidOf = (seat, name) =>
  seat.evaluate(
    (name) => game.scenes.contents.flatMap(({ tokens }) => tokens.contents).find((token) => token.name === name).uuid,
    name,
  );

/** An attack through the API, with token names for uuids. */
export async function attack(seat, { attacker, targets, dice, ...rest }) {
  if (dice) await seat.table.force(dice);
  const input = {
    ...rest,
    attacker: await uuidOf(seat, attacker),
    targets: await Promise.all(targets.map((name) => uuidOf(seat, name))),
  };
  await seat.evaluate((input) => game.modules.get("hit-locations").api.attack(input), input);
  await seat.table.settled();
}

const ROLLS = { head: 6, chest: 15, abdomen: 35, "right-arm": 45, "right-hand": 55, "left-arm": 65, "right-leg": 85 };

/** A waiting Star Frontiers hit of exactly this much damage on this part. */
export function wound(gm, victim, part, damage) {
  const values = { chance: 95, skill: 0 };
  return attack(gm, {
    attacker: "Thug 3",
    targets: [victim],
    damage: String(damage),
    values,
    dice: { d100: ROLLS[part] },
  });
}
