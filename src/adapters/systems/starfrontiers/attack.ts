import * as v from "valibot";
import { type ActorDoc, findToken, type ItemDoc, type MessageDoc } from "../../../foundry/documents.ts";
import { given } from "../../../rules/values/field.ts";
import { whole } from "../../../rules/values/input.ts";
import { Refusal, text } from "../../../rules/values/text.ts";
import type { SystemAttack, SystemShot, Weapon } from "../../adapter.ts";
import { checkCard, numberIn, parseHtml, textOf } from "../../reading/card.ts";
import { itemsOf, numberAt, textAt } from "../../reading/sheet.ts";
import { readWeapon } from "./weapons.ts";

const Rolled = v.object({ roll: whole(1, 100), chance: whole(1, 100), damage: whole() });
const Outcome = v.object({ verdict: v.boolean(), taken: whole(0), range: whole(), inRange: v.boolean() });
type Outcome = v.InferOutput<typeof Outcome>;

interface Row {
  name: string;
  tokenId: string | null | undefined;
  outcome: Outcome;
}

/** The system puts names into its card unescaped. */
function asPrinted(name: string): string {
  return parseHtml(name).body.textContent.trim();
}

function readOutcome(row: ParentNode): Outcome {
  const badge = row.querySelector(".sf-badge");
  const applied = textOf(row, ".sf-applied");
  const range = textOf(row, ".sf-range");
  const modifier = numberIn(range, /([+-]\d+) \(/);
  return checkCard(Outcome, {
    verdict: badge?.classList.contains("sf-hit"),
    taken: applied ? numberIn(applied, /^-(\d+)/) : 0,
    range: modifier || 0,
    inRange: !range || !Number.isNaN(modifier),
  });
}

/** Only a row with a button holds its token's id. The rest go by name, and namesakes must have fared alike. */
function matchTargets(rows: readonly Row[], targets: readonly string[]): Map<Row, string> {
  const free = new Set(targets);
  const matched = new Map<Row, string>();
  const named = rows.filter(({ tokenId }) => !tokenId);
  for (const row of [...rows.filter(({ tokenId }) => tokenId), ...named]) {
    const { name, tokenId, outcome } = row;
    const fitting = [...free].filter((uuid) => {
      const token = findToken(uuid);
      return token?.actor && (tokenId ? token.id === tokenId : asPrinted(token.name) === name);
    });
    const [target] = fitting;
    if (!target) throw new Refusal("host.unknownTarget", { name });
    const alike = named.filter((other) => other.name === name && !matched.has(other) && same(other.outcome, outcome));
    if (!tokenId && fitting.length > alike.length) throw new Refusal("host.sameName", { name });
    free.delete(target);
    matched.set(row, target);
  }
  return matched;
}

function same(a: Outcome, b: Outcome): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The card names its weapon and no more, so namesakes are told apart by the chance, dice and ammunition on it. */
function weaponFired(attacker: ActorDoc, card: Document, chance: number, formula: string): Weapon<"star-frontiers"> {
  const bare = (dice: string): string => dice.toLowerCase().replace(/[\s()]/g, "");
  const ammo = (item: ItemDoc): string => ["ammo", "ammoMax"].map((key) => numberAt(item, `system.${key}`)).join(" / ");
  const clues: ((item: ItemDoc) => boolean)[] = [
    (item): boolean => Math.min(readWeapon(attacker, item).values.chance ?? NaN, 100) === chance,
    (item): boolean => bare(textAt(item, "system.damage")) === bare(formula),
    (item): boolean => textOf(card, ".sf-ammo").endsWith(` ${ammo(item)}`),
  ];
  const named = itemsOf(attacker, "weapon").filter(({ name }) => asPrinted(name) === textOf(card, ".sf-weapon-name"));
  const [weapon, ...others] = clues
    .reduce((items, fits) => (items.some(fits) ? items.filter(fits) : items), named)
    .map((item) => readWeapon(attacker, item));
  if (!weapon) throw new Refusal("host.foreignWeapon", { attacker: attacker.name });
  const isSure = others.every(({ values }) => JSON.stringify(values) === JSON.stringify(weapon.values));
  return isSure
    ? weapon
    : { ...weapon, doubts: [...(weapon.doubts ?? []), text("host.sameWeapon", { weapon: weapon.name })] };
}

export function readAttack(
  message: MessageDoc,
  attacker: ActorDoc,
  targets: readonly string[],
): SystemAttack<"star-frontiers"> | undefined {
  const card = parseHtml(message.content);
  const [toHit, damageLine] = card.querySelectorAll(".sf-attack-line");
  if (!toHit || !damageLine) throw new Refusal("host.noRolls");
  const { roll, chance, damage } = checkCard(Rolled, {
    roll: numberIn(textOf(toHit, "b")),
    chance: numberIn(toHit.textContent, /vs (\d+)/),
    // The system rounds as it takes the damage.
    damage: Math.round(numberIn(textOf(damageLine, "b"), /^(-?\d+(?:\.\d+)?)$/)),
  });
  const onSheet = weaponFired(attacker, card, chance, textOf(damageLine, ".sf-formula"));
  const { special } = onSheet.values;
  const isGrenade = special !== undefined && special !== "stunner";
  // The card caps its chance at 100, which would make an aim's penalty count for too much.
  const base = chance === 100 ? Math.max(chance, onSheet.values.chance ?? 0) : chance;
  const shot = ({ verdict, taken, range }: Outcome): SystemShot<"star-frontiers"> => {
    const full = (range < 0 ? chance : base) + range;
    const values = given({ chance: Math.min(full, 100), uncapped: full > 100 ? full : undefined });
    return { roll, verdict, values, ...(taken > 0 && { taken }) };
  };
  const rows = [...card.querySelectorAll(".sf-target-row")]
    .filter((row) => row.querySelector(".sf-target-name"))
    .map((row) => ({
      name: textOf(row, ".sf-target-name"),
      tokenId: row.querySelector("[data-token-id]")?.getAttribute("data-token-id"),
      outcome: readOutcome(row),
    }));
  const matched = matchTargets(rows, targets);
  // No aim can bring a target into range, so such a row is no shot.
  const shots =
    rows.length === 0
      ? [shot(readOutcome(card))]
      : rows
          .filter(({ outcome }) => outcome.inRange)
          .map((row) => ({ ...shot(row.outcome), target: matched.get(row) }));
  const weapon = onSheet.damage ? { ...onSheet, damage: String(Math.max(damage, 0)) } : onSheet;
  // A grenade goes off once, at the first target that it hits.
  const thrown = shots.find(({ verdict }) => verdict) ?? shots[0];
  if (!thrown) return undefined;
  const spares = shots.flatMap((each) => (each !== thrown && each.taken ? { ...each, spare: true } : []));
  return { weapon, shots: isGrenade ? [thrown, ...spares] : shots };
}
