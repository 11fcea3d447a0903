import { strict } from "../../client/strict.ts";
import { d20 } from "../d20.ts";
import type { Host } from "../host.ts";
import { number, postRoll, text } from "../play.ts";
import { applyFromMessage, itemOf, registerDamage, revert } from "./apply-damage.ts";
import { world } from "./cast.ts";
import { attack, registerSaves, rollSave, speedOf } from "./checks.ts";
import { ConditionManager, effectItems, registerConditions, showsIcon, STATUSES } from "./conditions.ts";
import { lastOutcome, postDamage, registerTurnEnds, rollRecovery } from "./damage-message.ts";
import { registerDamageRoll } from "./damage-roll.ts";

// prettier-ignore
const DAMAGE_TYPES = [
  "Acid", "Bleed", "Bludgeoning", "Cold", "Electricity", "Fire", "Force", "Mental", "Piercing", "Poison", "Slashing",
  "Sonic", "Spirit", "Untyped", "Vitality", "Void",
];

const ABILITIES = { str: "Strength", dex: "Dexterity", con: "Constitution" };

/** Pathfinder Second Edition. It applies damage itself, and keeps conditions as items. */
export const pf2e: Host = {
  system: { id: "pf2e", title: "Pathfinder Second Edition", version: "8.6.1", primaryTokenAttribute: "attributes.hp" },
  sheetVersion: 1,
  tip: "Press Attack, then Damage or Critical on its message. As the GM, select the target and press Damage on the roll.",
  openingTarget: d20.openingTarget,
  world,
  statuses: STATUSES,
  replacesStatuses: true,
  translations: {
    PF2E: {
      DamageRoll: "Damage Roll",
      SavesFortitude: "Fortitude",
      SavesReflex: "Reflex",
      SavesWill: "Will",
      Ability: ABILITIES,
      ...Object.fromEntries(DAMAGE_TYPES.map((name) => [`Trait${name}`, name])),
    },
  },
  settings: { metagame_secretDamage: false },
  dataModel: { optional: ["system.rules"] },
  init(client) {
    for (const register of [registerDamageRoll, registerConditions, registerSaves, registerDamage, registerTurnEnds])
      register(client);
    client.hooks.on("init", () => {
      client.globals.game.pf2e = strict("game.pf2e", { ConditionManager });
      const damageTypes = Object.fromEntries(DAMAGE_TYPES.map((name) => [name.toLowerCase(), `PF2E.Trait${name}`]));
      const abilities = Object.fromEntries(Object.keys(ABILITIES).map((id) => [id, `PF2E.Ability.${id}`]));
      Object.assign(client.globals.CONFIG as object, { PF2E: { damageTypes, abilities } });
    });
  },
  prepare: (actor) => d20.prepare?.(actor),
  effectItems: (actor) => effectItems(actor).map((item) => ({ item, showsIcon: showsIcon(item) })),
  sheet: (actor) => ({
    health: [
      { label: "Hit points", path: "system.attributes.hp.value", max: number(actor, "attributes.hp.max") },
      { label: "Temporary", path: "system.attributes.hp.temp" },
    ],
    bar: number(actor, "attributes.hp.value") / number(actor, "attributes.hp.max"),
    stats: Object.fromEntries(
      ["fortitude", "reflex", "will"].map((save) => [save, number(actor, `saves.${save}.value`)]),
    ),
    speed: speedOf(actor),
    weapons: actor.items
      .filter((item) => text(item, "damage") !== "")
      .map((item) => ({ item, detail: text(item, "damage") })),
  }),
  // A spell with a save has no roll to hit.
  attack: (client, actor, item, choices) =>
    text(item, "save") ? postDamage(client, item, null, choices) : attack(client, actor, item, choices),
  // The sheet's one button stands for Damage and Critical, whichever the last attack earned.
  damage: (client, _actor, item, choices) => postDamage(client, item, lastOutcome(client, item), choices),
  check: (client, actor, save, choices) => rollSave(client, actor, save, choices),
  initiative: (client, actor, choices) => postRoll(client, actor, "1d20", "Initiative", choices),
  async rest(client, actor) {
    const healed = Math.max(1, number(actor, "abilities.con.mod")) * number(actor, "details.level.value");
    await actor.modifyTokenAttribute("attributes.hp", healed, true);
    client.hooks.callAll("pf2e.restForTheNight", actor);
  },
  async cardButton(client, button) {
    const message = client.messages.get(button.messageId);
    if (!message) return;
    const item = itemOf(client, message);
    if (button.action === "applyDamage") await applyFromMessage(client, message, button);
    if (button.action === "revertDamage") await revert(client, message);
    if (button.action === "recover" && item?.isOwner) await rollRecovery(client, item);
    if (button.action === "strike-damage" && item?.isOwner) await postDamage(client, item, button.outcome, {});
  },
};
