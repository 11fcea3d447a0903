import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import type { Document } from "../../client/document.ts";
import type { TokenDocument } from "../../client/scene.ts";
import { status } from "../../client/statuses.ts";
import { strict } from "../../client/strict.ts";
import { asJson, type Data, getProperty, merged, setProperty } from "../../shared/data.ts";
import { idOf } from "../../shared/protocol.ts";
import { itemsOf, text } from "../play.ts";

const uuidOf = (slug: string): string => `Compendium.pf2e.conditionitems.Item.${idOf(slug)}`;

const penalty = (selector: string, type: string, value: number): Data => ({
  key: "FlatModifier",
  selector,
  type,
  value,
});

const grant = (slug: string, rest: Data): Data => ({ key: "GrantItem", uuid: uuidOf(slug), ...rest });

/** By slug: the name, the icon, whether it has a value, and the rules. */
const CONDITIONS: Record<string, { name: string; icon: string; isValued?: true; rules?: Data[] }> = {
  blinded: { name: "Blinded", icon: "blind" },
  clumsy: { name: "Clumsy", icon: "downgrade", isValued: true },
  dazzled: { name: "Dazzled", icon: "aura" },
  deafened: { name: "Deafened", icon: "deaf" },
  drained: { name: "Drained", icon: "degen", isValued: true },
  enfeebled: { name: "Enfeebled", icon: "down", isValued: true },
  frightened: { name: "Frightened", icon: "terror", isValued: true },
  invisible: { name: "Invisible", icon: "invisible" },
  "off-guard": { name: "Off-Guard", icon: "shield" },
  "persistent-damage": { name: "Persistent Damage", icon: "fire" },
  prone: { name: "Prone", icon: "falling", rules: [penalty("attack-roll", "circumstance", -2)] },
  restrained: { name: "Restrained", icon: "net" },
  sickened: { name: "Sickened", icon: "poison", isValued: true },
  slowed: { name: "Slowed", icon: "frozen", isValued: true },
  stunned: { name: "Stunned", icon: "daze", isValued: true },
  stupefied: { name: "Stupefied", icon: "hazard", isValued: true },
  unconscious: {
    name: "Unconscious",
    icon: "unconscious",
    rules: [
      penalty("reflex", "status", -4),
      grant("blinded", { onDeleteActions: { grantee: "restrict" } }),
      grant("prone", { allowDuplicate: false, onDeleteActions: { grantee: "restrict", granter: "detach" } }),
    ],
  },
};

export const STATUSES = [
  ...Object.entries(CONDITIONS).map(([slug, { name, icon }]) => status(slug, name, icon)),
  status("dead", "Dead", "skull"),
];

export function conditionSource(slug: string): Data | undefined {
  const found = Object.hasOwn(CONDITIONS, slug) ? CONDITIONS[slug] : undefined;
  if (!found) return undefined;
  const { name, icon, isValued = false, rules = [] } = found;
  return asJson({
    _id: uuidOf(slug).slice(-16),
    name,
    type: "condition",
    img: `icons/svg/${icon}.svg`,
    system: { slug, value: { isValued, value: isValued ? 1 : null }, rules },
    flags: {},
    _stats: { compendiumSource: uuidOf(slug) },
  });
}

export const ConditionManager = strict("game.pf2e.ConditionManager", {
  getCondition(slug: string): Data | null {
    const source = conditionSource(slug);
    return source ? strict("ConditionPF2e", { sourceId: uuidOf(slug), toObject: () => source }) : null;
  },
});

export function listOf(data: object, path: string): Data[] {
  return (getProperty(data, path) ?? []) as Data[];
}

export function isImmune(actor: Actor, slug: unknown): boolean {
  return listOf(actor.system, "attributes.immunities").some(({ type }) => type === slug);
}

/** An immunity to a type of damage keeps off persistent damage of that type. */
function resists(actor: Actor, condition: Data): boolean {
  return ["slug", "persistent.damageType"].some((path) => isImmune(actor, getProperty(condition, `system.${path}`)));
}

/** Its conditions and effects. An effect may keep its icon off the token. */
export function effectItems(actor: Actor): Item[] {
  return actor.items.filter(({ type }) => type === "condition" || type === "effect");
}

function conditionOn(actor: Actor | null, slug: string): Item | undefined {
  return actor ? itemsOf(actor, "condition").find((item) => text(item, "slug") === slug) : undefined;
}

export function showsIcon(item: Item): boolean {
  return getProperty(item.system, "tokenIcon.show") !== false;
}

/** The conditions that a new item's rules bring. One that may not be there twice is taken over where it exists. */
async function grantedBy(client: Client, actor: Actor, granter: Data): Promise<Data[]> {
  const granted: Data[] = [];
  for (const rule of listOf(granter, "system.rules").filter(({ key }) => key === "GrantItem")) {
    const slug = Object.keys(CONDITIONS).find((each) => uuidOf(each) === rule.uuid) ?? "";
    const altered = listOf(rule, "alterations").find(({ property }) => property === "persistent-damage");
    const source = merged(conditionSource(slug) ?? {}, altered ? { system: { persistent: altered.value } } : {});
    if (resists(actor, source)) continue;
    const { granter: onDelete = "cascade", grantee = "detach" } = (rule.onDeleteActions ?? {}) as Data;
    const flags = { pf2e: { grantedBy: { id: granter._id, onDelete } } };
    const isIt = (item: Item): boolean => getProperty(item, "_stats.compendiumSource") === rule.uuid;
    const existing = rule.allowDuplicate === false ? actor.items.find(isIt) : undefined;
    const id = existing?.id ?? client.connection.randomID();
    setProperty(granter, `flags.pf2e.itemGrants.${slug}`, { id, onDelete: grantee });
    if (existing) await existing.update({ flags });
    else granted.push({ ...source, _id: id, flags });
  }
  return granted;
}

/** The items that are really created: none to which the actor is immune, and all that the others grant. */
async function toCreate(client: Client, actor: Actor, entries: Data[], keepId: unknown): Promise<Data[]> {
  const sources: Data[] = [];
  for (const entry of entries) {
    const source = merged(asJson(entry), keepId && entry._id ? {} : { _id: client.connection.randomID() });
    if (source.type === "condition" && resists(actor, source))
      client.notify({ type: "info", message: `${actor.name} is immune: ${String(source.name)}` });
    else sources.push(source, ...(await grantedBy(client, actor, source)));
  }
  return sources;
}

/** The items that are really deleted: none that its granter holds in place, and all that go with their granter or their grant. */
function toDelete(client: Client, actor: Actor, ids: string[]): string[] {
  const granterOf = (item?: Item): Item | undefined => actor.items.get(item?.getFlag("pf2e", "grantedBy.id"));
  const granterAsks =
    (action: string) =>
    (id: string): boolean => {
      const granter = granterOf(actor.items.get(id));
      const grants = Object.values((granter?.getFlag("pf2e", "itemGrants") ?? {}) as Record<string, Data>);
      return !ids.includes(granter?.id ?? "") && grants.some((each) => each.id === id && each.onDelete === action);
    };
  const isHeld = granterAsks("restrict");
  if (ids.some(isHeld)) client.notify({ type: "warning", message: "Another item keeps this one in place." });
  const granters = ids.filter(granterAsks("cascade")).flatMap((id) => granterOf(actor.items.get(id))?.id ?? []);
  const free = [...ids.filter((id) => !isHeld(id)), ...granters];
  const following = actor.items.filter(
    (item) => free.includes(granterOf(item)?.id ?? "") && item.getFlag("pf2e", "grantedBy.onDelete") === "cascade",
  );
  return [...new Set([...free, ...following.map(({ id }) => id)])];
}

/** Gives a seat the system's rules for conditions, and its refusal of Active Effects. */
export function registerConditions(client: Client): void {
  const { database } = client;
  const [create, remove] = [database.create.bind(database), database.delete.bind(database)];
  database.create = async (type, parent, entries, options): Promise<Document[]> => {
    if (type === "Item" && parent) {
      const sources = await toCreate(client, parent as Actor, entries, options.keepId);
      return create(type, parent, sources, { ...options, keepId: true });
    }
    const isAllowed = ({ statuses = [] }: Data): boolean => (statuses as string[]).includes("dead");
    return create(type, parent, type === "ActiveEffect" ? entries.filter(isAllowed) : entries, options);
  };
  database.delete = (type, parent, ids, options): Promise<Document[]> =>
    remove(type, parent, type === "Item" && parent ? toDelete(client, parent as Actor, ids) : ids, options);

  Object.assign(database.classes.Item.prototype, {
    /** A condition's value is a part of its name, and its icon is always the system's. */
    prepare(data: Data): void {
      if (data.type !== "condition") return;
      const value = getProperty(data, "system.value.value");
      if (typeof value === "number") data.name = `${String(data.name)} ${value}`;
      const { formula, damageType } = (getProperty(data, "system.persistent") ?? {}) as Record<
        string,
        string | undefined
      >;
      if (formula) data.name = `Persistent Damage (${formula} ${damageType ?? ""})`;
      data.img = conditionSource(String(getProperty(data, "system.slug")))?.img;
    },
  });

  // Conditions are not among an actor's statuses.
  Object.assign(database.classes.Token.prototype, {
    hasStatusEffect(this: TokenDocument, id: string): boolean {
      return id === "dead" ? this.actor?.statuses.has(id) === true : conditionOn(this.actor, id) !== undefined;
    },
  });

  const { prototype } = database.classes.Actor;
  const core = Object.getPrototypeOf(prototype) as Actor;
  Object.assign(prototype, {
    isImmuneTo(this: Actor, slug: string): boolean {
      return isImmune(this, slug);
    },
    /** Of several items with one slug, it takes away only the first. */
    async toggleStatusEffect(this: Actor, id: string, options: { active?: boolean } = {}): Promise<unknown> {
      const source = conditionSource(id);
      if (!source) return core.toggleStatusEffect.call(this, id, options);
      const present = conditionOn(this, id);
      const isWanted = options.active ?? !present;
      if (isWanted && !present) await this.createEmbeddedDocuments("Item", [source]);
      if (!isWanted) await present?.delete();
      return isWanted;
    },
  });
}
