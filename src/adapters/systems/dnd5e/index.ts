import { localize } from "../../../foundry/language.ts";
import { text } from "../../../rules/values/text.ts";
import { DND5E_PLANS } from "./plans.ts";
import type { SystemAdapter, SystemSaves } from "../../adapter.ts";
import { at, attributeAt, listAt, numberAt, textAt } from "../../reading/sheet.ts";
import { watchAttacks } from "./aims.ts";
import { watchDamage } from "./damage.ts";
import { type Actor5e, on } from "./documents.ts";
import { hitPoints, HP } from "./hit-points.ts";
import { kindOf } from "./messages.ts";
import { broughtBy, noteRider } from "./statuses.ts";

/** One of the system's lists, which it has translated, by id. */
function labelsOf(list: string): Record<string, string> {
  const entries = Object.entries(at(CONFIG, `DND5E.${list}`) ?? {});
  return Object.fromEntries(entries.map(([id, entry]) => [id, textAt(entry, "label")]));
}

function formulaValues(): Record<string, string> {
  const modifiers = Object.entries(labelsOf("abilities")).map(([id, ability]): [string, string] => [
    `@abilities.${id}.mod`,
    localize(text("host.value.modifier", { ability })),
  ]);
  return {
    "@prof": localize(text("host.value.proficiency")),
    ...Object.fromEntries(modifiers),
    "@attributes.ac.value": localize(text("host.value.armourClass")),
    "@attributes.hp.max": localize(text("host.value.maximum")),
  };
}

const saves: SystemSaves = {
  usual: "con",
  names: () => labelsOf("abilities"),
  async roll(actor, ability, target) {
    const rolls = await (actor as Actor5e).rollSavingThrow(
      { ability, target },
      { configure: false },
      { create: false },
    );
    const roll = rolls?.[0];
    return roll?.total === undefined ? undefined : { roll, passed: roll.total >= target };
  },
};

export const adapter: SystemAdapter<"house"> = {
  id: "dnd5e",
  ruleset: "house",
  options: { locate: "major" },
  watchDamage(reporter) {
    watchDamage(reporter);
    Hooks.on("preCreateActiveEffect", noteRider);
  },
  damageKind: kindOf,
  watchAttacks,
  hitPoints,
  saves,
  damageTypes: () => labelsOf("damageTypes"),
  formulaValues,
  watchRests(rested) {
    on("dnd5e.restCompleted", (actor, { longRest }) => {
      if (longRest) void rested(actor);
    });
  },
  isPlayerCharacter: (actor) => textAt(actor, "type") === "character",
  cell(actor, stat) {
    // A spell such as Aid moves the maximum for a while, which only the derived `effectiveMax` shows.
    const max = numberAt(actor, "system.attributes.hp.tempmax") ? "effectiveMax" : "max";
    if (stat === "maxHp") return attributeAt(actor, `system.attributes.hp.${max}`);
    return stat === "hp" ? attributeAt(actor, HP) : undefined;
  },
  kind: (actor) =>
    ["name", "system.details.type.value", "system.details.race.name"].map((path) => textAt(actor, path)).join(" "),
  plans: DND5E_PLANS,
  creatureTypes: (actor) => [
    textAt(actor, "type"),
    textAt(actor, "system.details.type.value"),
    ...(textAt(actor, "system.details.type.swarm") ? ["swarm"] : []),
  ],
  statuses: { incapacitated: "incapacitated" },
  impliedStatuses: (status) => broughtBy(status, "statuses"),
  isImmune: (actor, status) => listAt(actor, "system.traits.ci.value").includes(status),
};
