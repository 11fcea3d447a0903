import type { SystemAdapter } from "../../adapter.ts";
import { at } from "../../reading/sheet.ts";
import { attribute, hand, race, speed } from "./actors.ts";
import { defenceAttribute, defences, suitQuestions, unreadArmour } from "./defences.ts";
import { ATTACK_FLAG, readFlaggedAttack } from "./flagged-attack.ts";
import { penalties } from "./penalties.ts";
import { readPrintedAttack } from "./printed-attack.ts";
import { weaponQuestions, weapons } from "./weapons.ts";

// The system's version number does not tell its card formats apart, so each message is judged by itself.
export const adapter: SystemAdapter<"star-frontiers"> = {
  id: "star-frontiers",
  ruleset: "star-frontiers",

  isAttack: (message) =>
    at(message, ATTACK_FLAG) !== undefined || /<section[^>]*[\s"]weapon-attack-card[\s"]/.test(message.content),
  readAttack: (message, attacker, _targets, carried) =>
    at(message, ATTACK_FLAG) === undefined
      ? readPrintedAttack(message, attacker)
      : readFlaggedAttack(message, attacker, carried),
  damageButtons: '[data-action="rollWeaponDamage"], [data-action="applyKnockout"], [data-action="rollAvoidance"]',

  cell: (actor, stat) => attribute(actor, stat) ?? defenceAttribute(actor, stat),
  race,
  hand,
  speed,
  penalties,
  weapons,
  defences,
  unreadArmour,
  nameQuestions: (actor) => [...weaponQuestions(actor), ...suitQuestions(actor)],
  statuses: {
    dead: "sf-dead",
    unconscious: "sf-unconscious",
    stun: "sf-stunned",
    prone: "sf-prone",
    "hard-cover": "sf-hard-cover",
  },
};
