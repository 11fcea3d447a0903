import * as v from "valibot";
import type { ActorDoc, ItemDoc, MessageDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import { whole } from "../../../rules/values/input.ts";
import { Refusal } from "../../../rules/values/text.ts";
import type { SystemAttack, SystemShot } from "../../adapter.ts";
import { checkCard, numberIn, parseHtml, textOf, uncapped } from "../../reading/card.ts";
import { FURTHER_SHOT, ownWeapon, readWeapon, weaponItems } from "./weapons.ts";

const OUTCOME = ".check-roll-card__outcome";
const PrintedShot = v.object({ roll: whole(1, 100), chance: whole(0, 100) });

/** The system's verdict under its expanded rules, where 01-05 always hit and 96-100 always miss. */
const hits = (roll: number, chance: number): boolean => roll <= Math.min(Math.max(chance, 5), 95);

/** The rows above the chance hold a base, then signed modifiers. */
function sumOf(above: readonly string[], index: number): number {
  const base = Number(above.find((row) => /^\d+$/.test(row)));
  const modifiers = above.filter((row) => /^[+-]\d+$/.test(row));
  return modifiers.reduce((total, row) => total + Number(row), base + FURTHER_SHOT * index);
}

/** Labels are in the roller's language, so rows go by place: a chance and a roll for each shot, then any ammunition. */
function readShots(card: Document): SystemShot<"star-frontiers">[] {
  const success = card.querySelector(`${OUTCOME}--success`) !== null;
  const [, hitCount = success ? 1 : 0, shotCount = 1] = /^(\d+)\/([1-9]\d*)/.exec(textOf(card, OUTCOME)) ?? [];
  const count = Number(shotCount);
  const rows = [...card.querySelectorAll(".check-roll-card__value")].map((row) => row.textContent.trim());
  if (rows.at(-1)?.includes("/")) rows.pop();
  if (!card.querySelector(OUTCOME) || rows.length < 2 * count) throw new Refusal("host.noRolls");

  const pairs = rows.slice(-2 * count).map((text) => numberIn(text));
  const shots = Array.from({ length: count }, (_, index) => {
    const { roll, chance } = checkCard(PrintedShot, { chance: pairs[2 * index], roll: pairs[2 * index + 1] });
    // Only the expanded rules fire several shots. For one shot, versions differ on 01-05 and 96-100.
    const either = count === 1 && success === roll <= chance;

    return {
      roll,
      verdict: either ? success : hits(roll, chance),
      values: given({ chance, uncapped: uncapped(chance, sumOf(rows.slice(0, -2 * count), index)) }),
    };
  });
  if (shots.filter(({ verdict }) => verdict).length !== Number(hitCount)) throw new Refusal("host.disagrees");
  return shots;
}

/** A card without buttons names its weapon only inside a translated title. */
function weaponInTitle(attacker: ActorDoc, title: string): ItemDoc | undefined {
  return weaponItems(attacker)
    .filter(({ name }) => title.includes(name))
    .sort((a, b) => b.name.length - a.name.length)[0];
}

/** Reads the cards that hold nothing but HTML. */
export function readPrintedAttack(message: MessageDoc, attacker: ActorDoc): SystemAttack<"star-frontiers"> | undefined {
  const card = parseHtml(message.content);
  const attribute = (name: string): string | undefined =>
    card.querySelector(`button[${name}]:not([${name}=""])`)?.getAttribute(name) ?? undefined;
  const title = textOf(card, "h3");
  const uuid = attribute("data-item-uuid");
  const item = uuid ? ownWeapon(attacker, uuid) : weaponInTitle(attacker, title);

  const harmless = !card.querySelector('[data-action="rollWeaponDamage"]');
  const target = attribute("data-target-token-uuid");
  return {
    weapon: item
      ? readWeapon(attacker, item, { band: attribute("data-band-key") })
      : { name: title, damage: harmless ? "" : undefined, damageTypes: [], values: {} },
    shots: readShots(card).map((shot) => ({ ...shot, target })),
  };
}
