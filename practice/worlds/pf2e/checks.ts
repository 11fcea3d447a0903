import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { notModelled, strict } from "../../client/strict.ts";
import type { Data } from "../../shared/data.ts";
import { html, Markup } from "../../shared/html.ts";
import { d20Plus } from "../d20.ts";
import type { RollChoices } from "../host.ts";
import { clamp, number, post, roll, type Rolled, signed, text } from "../play.ts";
import { effectItems, listOf } from "./conditions.ts";

/** By degree of success. */
export const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];
const OUTCOME_LABELS = ["Critical Miss", "Miss", "Hit", "Critical Hit"];

interface Modifier {
  slug: string;
  label: string;
  type: string;
  modifier: number;
  enabled: boolean;
  rule: Data;
  item: Item;
}

const signatureOf = (actor: Actor): string => actor.uuid.replaceAll(".", "-").toLowerCase();

export function originOf(item: Item): Data {
  return { actor: item.parent?.uuid, uuid: item.uuid, type: item.type };
}

/** The system knows one target, however many tokens the user has marked. */
export function targetOf(client: Client): { actor: Actor; flag: Data } | undefined {
  const [token] = client.user.targets;
  const actor = token?.actor;
  return actor ? { actor, flag: { actor: actor.uuid, token: token.document.uuid } } : undefined;
}

export function rollOptions(actor: Actor, item: Item, target?: Actor): string[] {
  return [
    `self:signature:${signatureOf(actor)}`,
    `item:id:${item.id}`,
    `item:type:${item.type}`,
    `item:damage:type:${text(item, "damageType").split(",").at(-1) ?? ""}`,
    ...(item.type === "spell" && !text(item, "save") ? ["item:trait:attack"] : []),
    ...(number(item, "area") ? ["area-effect", "area-damage"] : []),
    ...(target ? [`target:signature:${signatureOf(target)}`] : []),
  ];
}

/** The penalties of an actor's effects. Of each type only the worst counts, but untyped ones add up. */
function modifiersOf(actor: Actor, domains: string[], options: string[]): Modifier[] {
  const modifiers = effectItems(actor).flatMap((item) =>
    listOf(item.system, "rules")
      .filter(
        ({ key, selector }) => key === "FlatModifier" && [selector].flat().some((s) => domains.includes(String(s))),
      )
      .map((rule) => {
        const { slug = text(item, "slug"), type = "untyped", predicate = [] } = rule;
        const enabled = (predicate as string[]).every((statement) => options.includes(statement));
        const label = item.name;
        return { slug: String(slug), label, type: String(type), modifier: Number(rule.value), enabled, rule, item };
      }),
  );
  const counted = new Set<string>();
  for (const each of modifiers.filter(({ enabled }) => enabled).sort((a, b) => a.modifier - b.modifier)) {
    each.enabled = each.type === "untyped" || !counted.has(each.type);
    counted.add(each.type);
  }
  return modifiers;
}

function sumOf(modifiers: Modifier[]): number {
  return modifiers.reduce((total, { enabled, modifier }) => total + (enabled ? modifier : 0), 0);
}

export function speedOf(actor: Actor): number {
  return (
    number(actor, "attributes.movement.walk") + sumOf(modifiersOf(actor, ["all-speeds", "speed", "land-speed"], []))
  );
}

/** The effects' rules that have an attack rolled twice. */
function rollsTwice(actor: Actor, domains: string[], options: string[]): { rule: Data; item: Item }[] {
  return effectItems(actor).flatMap((item) =>
    listOf(item.system, "rules")
      .filter(({ key, selector }) => key === "RollTwice" && [selector].flat().some((s) => domains.includes(String(s))))
      .filter(({ predicate = [] }) => (predicate as string[]).every((statement) => options.includes(statement)))
      .map((rule) => ({ rule, item })),
  );
}

/** Ten over or under the DC is a critical result. A natural 20 is one degree better, and a natural 1 one worse. */
function degreeOf({ total, dice }: Rolled, dc: number): number {
  const natural = dice[0]?.results.find(({ active }) => active)?.result;
  const degree = [dc - 9, dc, dc + 10].filter((least) => total >= least).length;
  return clamp(degree + Number(natural === 20) - Number(natural === 1), 0, 3);
}

interface Check {
  rolled: Rolled & { degreeOfSuccess: number | null };
  modifiers: Modifier[];
}

async function rollCheck(
  client: Client,
  bonus: number,
  modifiers: Modifier[],
  dc: number | undefined,
  mode = 0,
): Promise<Check> {
  const rolled = await roll(client, d20Plus(bonus + sumOf(modifiers), mode));
  const degreeOfSuccess = dc === undefined ? null : degreeOf(rolled, dc);
  rolled.options.degreeOfSuccess = degreeOfSuccess;
  return { rolled: Object.assign(rolled, { degreeOfSuccess }), modifiers };
}

/** An effect may ask to be removed once it has counted. That comes after the roll's message. */
async function afterRoll({ modifiers }: Check): Promise<void> {
  for (const { rule, enabled, item } of modifiers) {
    const isSpent = rule.removeAfterRoll === true || (rule.removeAfterRoll === "if-enabled" && enabled);
    if (isSpent && item.type === "effect") await item.delete();
  }
}

export async function attack(client: Client, actor: Actor, item: Item, choices: RollChoices): Promise<void> {
  const target = targetOf(client);
  const options = rollOptions(actor, item, target?.actor);
  const domains = ["all", "attack", "attack-roll", item.type === "spell" ? "spell-attack-roll" : "strike-attack-roll"];
  const dc = target && number(target.actor, "attributes.ac.value");
  const bonus = number(item, "bonus") + (choices.modifier ?? 0);
  const twice = rollsTwice(actor, domains, options);
  const keeps = (which: string): number => Number(twice.some(({ rule }) => rule.keep === which));
  const check = await rollCheck(
    client,
    bonus,
    modifiersOf(actor, domains, options),
    dc,
    keeps("higher") - keeps("lower"),
  );
  const degree = check.rolled.degreeOfSuccess ?? -1;
  const modifiers = check.modifiers.map(({ rule: _rule, item: _item, ...stored }) => stored);
  const tags = modifiers.filter(({ enabled }) => enabled).map((each) => `${each.label} ${signed(each.modifier)}`);
  const context = { type: "attack-roll", domains, options, target: target?.flag ?? null, outcome: OUTCOMES[degree] };
  const message = {
    flavor: html`<strong>${item.name}</strong> ${[OUTCOME_LABELS[degree], ...tags].filter(Boolean).join(", ")}`.text,
    content: html`<div class="pf2e-card">
      ${new Markup(check.rolled._markup())}
      <button type="button" data-action="strike-damage" data-outcome="success">Damage</button>
      ${
        item.type !== "spell" &&
        html`<button type="button" data-action="strike-damage" data-outcome="criticalSuccess">Critical</button>`
      }
    </div>`.text,
    rolls: [check.rolled],
    flags: { pf2e: { context, origin: originOf(item), modifiers } },
  };
  await post(client, actor, message, choices);
  await afterRoll(check);
  for (const { rule, item } of twice)
    if (rule.removeAfterRoll !== false && actor.items.has(item.id)) await item.delete();
}

interface SaveArguments extends RollChoices {
  dc?: number;
  skipDialog?: boolean;
  createMessage?: boolean;
}

export async function rollSave(client: Client, actor: Actor, save: string, args: SaveArguments): Promise<Rolled> {
  const modifiers = modifiersOf(actor, ["all", "saving-throw", save], []);
  const bonus = number(actor, `saves.${save}.value`) + (args.modifier ?? 0);
  const check = await rollCheck(client, bonus, modifiers, args.dc);
  const { rolled } = check;
  const flags = { pf2e: { context: { type: "saving-throw", outcome: OUTCOMES[rolled.degreeOfSuccess ?? -1] } } };
  if (args.createMessage !== false)
    await post(client, actor, { flavor: save, content: String(rolled.total), rolls: [rolled], flags }, args);
  await afterRoll(check);
  return rolled;
}

export function registerSaves(client: Client): void {
  const statistic = (actor: Actor, save: string): Data =>
    strict("Statistic", {
      roll: (args: SaveArguments = {}) =>
        args.skipDialog ? rollSave(client, actor, save, args) : notModelled("the dialog of a check"),
    });
  Object.defineProperties(client.database.classes.Actor.prototype, {
    getSelfRollOptions: {
      value(this: Actor, prefix = "self"): string[] {
        return [`${prefix}:signature:${signatureOf(this)}`];
      },
    },
    getRollData: {
      value(this: Actor): Data {
        return { actor: this };
      },
    },
    level: {
      get(this: Actor): number {
        return number(this, "details.level.value");
      },
    },
    abilities: {
      get(this: Actor): unknown {
        return this.system.abilities ?? null;
      },
    },
    signature: {
      get(this: Actor): string {
        return signatureOf(this);
      },
    },
    saves: {
      get(this: Actor): Data | null {
        const saves = this.system.saves as Data | undefined;
        return saves ? Object.fromEntries(Object.keys(saves).map((save) => [save, statistic(this, save)])) : null;
      },
    },
  });
}
