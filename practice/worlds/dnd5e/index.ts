import type { Actor } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import { d20 } from "../d20.ts";
import type { Host, Sheet } from "../host.ts";
import { derive, number, post } from "../play.ts";
import { activityOf, world } from "./cast.ts";
import { applyDamage, calculate, type Damage, type DamageOptions, traitOf } from "./damage.ts";
import { addMessageMethods } from "./messages.ts";
import { addMidi, playWorkflow, pressMidi } from "./midi.ts";
import type { Release } from "./release.ts";
import { postAttack, postDamage, rollSave } from "./rolls.ts";
import { addStatusRules, STATUS_NAMES, STATUSES } from "./statuses.ts";
import { addTray, pressTray } from "./tray.ts";

// prettier-ignore
const DAMAGE_TYPES = [
  "Acid", "Bludgeoning", "Cold", "Fire", "Force", "Lightning", "Necrotic", "Piercing", "Poison", "Psychic", "Radiant",
  "Slashing", "Thunder",
];

const CONFIGURATION = {
  abilities: { str: { label: "Strength" }, dex: { label: "Dexterity" }, con: { label: "Constitution" } },
  conditionTypes: Object.fromEntries(STATUSES.map((status) => [status.id, status])),
  statusEffects: {},
  damageTypes: Object.fromEntries(DAMAGE_TYPES.map((label) => [label.toLowerCase(), { label }])),
};

function addActorMethods(client: Client): void {
  Object.assign(client.database.classes.Actor.prototype, {
    /** The system's `prof` is no number, but an object that prints as one. */
    getRollData(this: Actor) {
      const flat = number(this, "attributes.prof");
      return { ...this.system, prof: { flat, toString: (): string => String(flat) }, name: this.name };
    },
    applyDamage(this: Actor, damages: Damage[] | number, options?: DamageOptions) {
      return applyDamage(client, this, damages, options);
    },
    calculateDamage(this: Actor, damages: Damage[], options: DamageOptions = {}) {
      return calculate(client, this, damages, options);
    },
    async rollSavingThrow(
      this: Actor,
      config: { ability: string },
      dialog: { configure?: boolean } = {},
      message: { create?: boolean } = {},
    ) {
      if (dialog.configure !== false) throw new Error("The practice table has no dialog for a saving throw.");
      if (!client.hooks.call("dnd5e.preRollSavingThrow", config, dialog, message)) return null;
      const rolls = [await rollSave(client, this, config.ability)];
      if (message.create !== false) await post(client, this, { flavor: "Saving Throw", rolls }, {});
      return rolls;
    },
  });
}

function prepare(actor: Actor): void {
  d20.prepare?.(actor);
  for (const key of Object.keys(actor.system.abilities ?? {})) {
    const proficiency = number(actor, `abilities.${key}.proficient`) * number(actor, "attributes.prof");
    derive(actor, `abilities.${key}.save.value`, number(actor, `abilities.${key}.mod`) + proficiency);
  }
  const max = number(actor, "attributes.hp.max") + number(actor, "attributes.hp.tempmax");
  derive(actor, "attributes.hp.effectiveMax", max);
  for (const trait of ["dr", "di", "dv", "ci"] as const) derive(actor, `traits.${trait}.value`, traitOf(actor, trait));
}

/** An imitation of the system dnd5e. It applies damage itself, from a tray under the roll. */
export function dnd5e(release: Release): Host {
  return {
    ...d20,
    system: { id: "dnd5e", title: "Practice 5e", version: release.version, primaryTokenAttribute: "attributes.hp" },
    tip: release.hasMidi
      ? "Press Attack. A hit rolls its damage and applies it."
      : "Press Attack, then the Damage button beside it. The GM applies the damage under its roll.",
    world,
    statuses: STATUSES,
    translations: { DND5E: { Status: STATUS_NAMES } },
    dataModel: {
      optional: [],
      limits: { "system.attributes.hp.value": { min: 0 }, "system.attributes.hp.temp": { min: 0 } },
    },
    init(client): void {
      client.hooks.once("init", () => Object.assign(client.globals.CONFIG as object, { DND5E: CONFIGURATION }));
      addActorMethods(client);
      addMessageMethods(client);
      addStatusRules(client);
      addTray(client, release);
      if (release.hasMidi) addMidi(client);
    },
    prepare,
    sheet(actor): Sheet {
      const sheet = d20.sheet(actor);
      const weapons = actor.items
        .filter(({ system }) => system.activity)
        .map((item) => ({
          item,
          detail: activityOf(item)
            .parts.map(({ formula, type }) => `${formula} ${type}`)
            .join(", "),
        }));
      return {
        ...sheet,
        health: [...sheet.health, { label: "Temporary", path: "system.attributes.hp.temp" }],
        weapons,
      };
    },
    attack(client, _actor, item, choices): Promise<unknown> {
      if (release.hasMidi) return playWorkflow(client, release, item, choices);
      return (activityOf(item).type === "attack" ? postAttack : postDamage)(client, release, item, choices);
    },
    damage: (client, _actor, item, choices) => postDamage(client, release, item, choices),
    async rest(client, actor): Promise<void> {
      await actor.update({ "system.attributes.hp.value": number(actor, "attributes.hp.max") }, { isRest: true });
      client.hooks.callAll("dnd5e.restCompleted", actor, { type: "long", longRest: true }, { type: "long" });
    },
    async cardButton(client, { messageId, action, ...button }): Promise<void> {
      const message = client.messages.get(messageId);
      if (!message) return;
      if (action === "applyDamage") await pressTray(client, release, message, button);
      if (action === "reverse" || action === "reapply") await pressMidi(client, message, action);
    },
  };
}
