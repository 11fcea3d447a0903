import type { Actor, Item } from "../../client/actor.ts";
import type { Token } from "../../client/canvas.ts";
import type { Client } from "../../client/client.ts";
import { type Data, getProperty } from "../../shared/data.ts";
import { html, type Markup } from "../../shared/html.ts";
import type { RollChoices } from "../host.ts";
import { clamp, distanceTo, number, post, roll, type Rolled, signed, text } from "../play.ts";
import { card, type Card, cardButton, type Row, twoDigits } from "./cards.ts";
import type { BANDS, Generation } from "./cast.ts";
import { activeMode, bandAt, bandModifier, baseChance, damageFormula, isMelee } from "./weapon.ts";

interface Attack {
  generation: Generation;
  actor: Actor;
  weapon: Item;
  target: Token | undefined;
  choices: Required<RollChoices>;
  edition: unknown;
  base: number;
  band: keyof typeof BANDS | undefined;
  modifiers: { id: string; value: number; enabled: true }[];
  shots: { die: Rolled; chance: number; hit: boolean }[];
}

function attackType(weapon: Item): "melee" | "thrown" | "ranged" {
  return isMelee(weapon) ? "melee" : weapon.system.weaponSkillKey === "thrown" ? "thrown" : "ranged";
}

/** Only N has bursts, careful aim, sizes and statuses, and itemises them on its card. */
function modifiersOf(
  client: Client,
  { generation, actor, weapon, band, choices, target, edition }: Omit<Attack, "base" | "modifiers" | "shots">,
): Attack["modifiers"] {
  const type = attackType(weapon);
  const victim = target?.actor;
  const has = (status: string): boolean => victim?.statuses.has(`sf-${status}`) === true;
  const size = (victim && text(victim, "size")) ?? "";
  const sizeSetting = `expandedTargetSizeMod${size.charAt(0).toUpperCase()}${size.slice(1)}`;
  const isSized = size !== "" && type === "ranged" && edition === "expanded";
  const values = {
    "range-band": band && bandModifier(weapon, band),
    ...(generation === "N" && {
      "attacker-wounded": type === "ranged" && number(actor, "derived.isWounded") === 1 && -10,
      "wrong-hand": type !== "thrown" && actor.statuses.has("sf-wrong-hand") && -10,
      "status-sf-flying-attacker": type === "ranged" && actor.statuses.has("sf-flying") && -10,
      "target-size": isSized && Number(client.settings.get("star-frontiers", sizeSetting)),
      "soft-cover": type !== "melee" && has("soft-cover") && -10,
      "hard-cover": type !== "melee" && has("hard-cover") && -20,
      "target-prone": type !== "melee" && has("prone") && -5,
      "target-defending": type === "melee" && has("defending") && -15,
      "target-stunned": has("stunned") && 20,
    }),
    "combat-profile-bonus":
      (generation !== "R" && number(actor, `combatProfile.${type === "melee" ? "melee" : "ranged"}Bonus`)) || undefined,
    "careful-aim": choices.careful && 15,
    "firing-burst": choices.burst && 20,
    "misc-modifier": choices.modifier || undefined,
  };
  return Object.entries(values).flatMap(([id, value]) =>
    typeof value === "number" ? [{ id, value, enabled: true }] : [],
  );
}

export function reference({ id, name, uuid }: Actor | Item): Data {
  return { id, name, uuid };
}

function isHit(generation: Generation, die: number, chance: number, expanded: boolean, helpless: boolean): boolean {
  if (generation === "R") return die <= chance;
  if (die >= 96 && (expanded || generation === "N")) return false;
  return die <= 5 || die <= chance || (generation === "N" && helpless);
}

function buttons({ generation, weapon, target, choices, band, shots }: Attack): (Markup | false)[] {
  const hit = shots.some((shot) => shot.hit);
  const item = { "item-uuid": weapon.uuid, "roll-mode": choices.audience };
  const victim = { "target-token-uuid": target?.document.uuid ?? "", "target-actor-uuid": target?.actor?.uuid ?? "" };
  const extra = { ...(generation !== "R" && { "band-key": band ?? "" }), ...(generation === "N" && victim) };
  const damages = damageFormula(generation, weapon, band) !== "" && (hit || generation !== "N");
  const avoidable = generation !== "R" && hit && target !== undefined && activeMode(weapon)?.avoidance.enabled === true;
  return [
    damages && cardButton("Roll damage", { action: "rollWeaponDamage", ...item, ...extra }),
    avoidable && cardButton("Roll to avoid", { action: "rollAvoidance", ...item, ...victim }),
  ];
}

function heading({ actor, weapon, shots }: Attack): Pick<Card, "title" | "subtitle" | "outcome"> {
  const hits = shots.filter((shot) => shot.hit).length;
  const outcome = { success: hits > 0, text: shots.length > 1 ? `${hits}/${shots.length} shots: ` : "" };
  return { title: `${weapon.name} Attack`, subtitle: actor.name, outcome };
}

/** R and M: everything is in the HTML. Ammunition is shown, and never runs out. */
function htmlOnlyMessage(attack: Attack): Data {
  const { weapon, band, shots } = attack;
  const capacity = number(weapon, "ammo.capacity");
  const rows: Row[] = [
    ["Skill", text(weapon, "weaponSkillKey")],
    ["Base chance", attack.base],
  ];
  if (band) rows.push(["Range", band], ["Range modifier", signed(bandModifier(weapon, band))]);
  const bonus = attack.modifiers.find(({ id }) => id === "combat-profile-bonus");
  if (bonus) rows.push(["Combat profile", signed(bonus.value)]);
  rows.push(["Modifier", signed(attack.choices.modifier)]);
  shots.forEach(({ die, chance }, index) => {
    const shot = shots.length > 1 ? `Shot ${index + 1}: ` : "";
    rows.push([`${shot}Target`, chance], [`${shot}Rolled`, twoDigits(die.total)]);
  });
  if (capacity) rows.push(["Ammunition", `${capacity - number(weapon, "ammo.consumed")}/${capacity}`]);
  const rolls = shots.map(({ die }) => die);
  return { content: card({ kind: "weapon-attack-card", ...heading(attack), rows, body: buttons(attack), rolls }) };
}

/** N: a flag, and `rolls` that may end with a d100 that is no shot. */
async function flaggedMessage(client: Client, attack: Attack): Promise<Data> {
  const { actor, weapon, target, choices, band, modifiers } = attack;
  const isBlunt = getProperty(weapon.system, "mechanics.isBlunt") === true;
  const shots = attack.shots.map(({ die: { total }, chance, hit }, index) => {
    const reason = total <= 2 ? "auto" : isBlunt && total % 10 === 0 && "blunt";
    const knocksOut = hit && reason && isMelee(weapon) && attack.edition === "expanded";
    const knockout = knocksOut
      ? { triggered: true, reason, statusId: "sf-unconscious", durationFormula: "1d100" }
      : null;
    return {
      index: index + 1,
      rollTotal: total,
      originalRollTotal: total,
      rollTotalOverride: null,
      targetNumber: chance,
      hit,
      modifiers,
      knockout,
    };
  });
  const duration = shots.some((shot) => shot.knockout) ? await roll(client, "1d100") : undefined;
  const rolls = [...attack.shots.map(({ die }) => die), ...(duration ? [duration] : [])];
  const hitCount = shots.filter((shot) => shot.hit).length;
  const victim = target?.actor;
  const flag = {
    attacker: reference(actor),
    target: victim
      ? {
          ...reference(victim),
          tokenUuid: target.document.uuid,
          size: text(victim, "size") || "medium",
          unconscious: victim.statuses.has("sf-unconscious"),
        }
      : null,
    weapon: {
      ...reference(weapon),
      modeKey: activeMode(weapon)?.key ?? "",
      skillLabel: text(weapon, "weaponSkillKey"),
      isBarehand: false,
      isBlunt,
    },
    attackType: attackType(weapon),
    baseChance: attack.base,
    targetNumberOverride: null,
    autoHitUnconscious: true,
    targetNumber: clamp(attack.base + choices.modifier, 0, 100),
    shots,
    hitCount,
    shotCount: shots.length,
    outcome: hitCount ? "success" : "failure",
    rulesEdition: attack.edition,
    rollMode: choices.audience,
    damageFormula: damageFormula("N", weapon, band),
    rangeBand: band ? { key: band } : null,
    adjustedByGm: false,
    knockoutDuration: duration?.total ?? null,
    avoidance: activeMode(weapon)?.avoidance.enabled ? { resolved: false, succeeded: false } : null,
  };
  const body = [
    ...shots.map((shot) => html`<p>Rolled ${twoDigits(shot.rollTotal)} against ${shot.targetNumber}</p>`),
    ...buttons(attack),
    duration !== undefined &&
      cardButton("Knock out", {
        action: "applyKnockout",
        "duration-rounds": duration.total,
        "target-actor-uuid": victim?.uuid ?? "",
      }),
  ];
  const content = card({ kind: "weapon-attack-card sf-attack-card", ...heading(attack), body, rolls });
  return { content, rolls, flags: { "star-frontiers": { attack: flag } } };
}

export async function attack(
  generation: Generation,
  client: Client,
  actor: Actor,
  weapon: Item,
  asked: RollChoices,
): Promise<unknown> {
  const { audience = "public", modifier = 0, shots: count = 1, burst = false, careful = false } = asked;
  const later = generation === "N";
  const choices = { audience, modifier, shots: count, burst: burst && later, careful: careful && later };
  const edition = text(weapon, "rulesEdition") || client.settings.get("star-frontiers", "rulesEdition");
  const expanded = edition === "expanded";
  const [target] = client.user.targets;
  const helpless = target?.actor?.statuses.has("sf-unconscious") === true;
  const base = baseChance(generation, actor, weapon, expanded);
  const band = bandAt(weapon, distanceTo(actor, target));
  const modifiers = modifiersOf(client, { generation, actor, weapon, band, choices, target, edition });
  const adjusted = modifiers.reduce((sum, { value }) => sum + value, base);
  const most = expanded && generation !== "R" ? number(weapon, "mechanics.rateOfFire") || 1 : 1;
  if (count > most) throw new Error(`${weapon.name} fires at most ${most} in card generation ${generation}.`);
  const shots = [];
  for (let index = 0; index < count; index++) {
    const chance = clamp(adjusted - (generation === "M" ? 20 * index : 0), 0, 100);
    const die = await roll(client, "1d100");
    shots.push({ die, chance, hit: isHit(generation, die.total, chance, expanded, helpless) });
  }
  const made = { generation, actor, weapon, target, choices, edition, base, band, modifiers, shots };
  return post(client, actor, generation === "N" ? await flaggedMessage(client, made) : htmlOnlyMessage(made), choices);
}
