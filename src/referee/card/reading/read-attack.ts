import { checkFormula } from "../../../foundry/dice.ts";
import {
  type ActorDoc,
  findActor,
  findToken,
  type MessageDoc,
  type TokenDoc,
  type UserDoc,
} from "../../../foundry/documents.ts";
import { requireOwner } from "../../../foundry/permission.ts";
import { currentRuleset, setting } from "../../../foundry/settings.ts";
import { readerOf } from "../../../adapters/plain-rolls.ts";
import type { SystemAttack, SystemShot, Weapon } from "../../../adapters/adapter.ts";
import { carriedBy } from "../../../adapters/penalties.ts";
import { sheetWeapons, typedWeapon, withHabit } from "../../../adapters/weapons.ts";
import type { CauseOf } from "../../../rules/conditions/cause.ts";
import { checkValues, type Values } from "../../../rules/values/field.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import type { Hurt, RangeBand } from "../../../rules/attack/shot.ts";
import { Refusal } from "../../../rules/values/text.ts";
import { aimOf } from "../../creature/aim.ts";
import type { AttackShot, Remark } from "../stored/card.ts";
import { type Declaration, readAttackFlag, speakerToken, type AttackFlag } from "../stored/attack-flag.ts";

/** An attack, wherever it came from. Each roll is made at each of its own targets. */
export interface Attack {
  actor: ActorDoc | undefined;
  token: TokenDoc | undefined;
  weapon: Weapon;
  rolls: (Partial<SystemShot> & { targets: readonly string[] })[];
  /** The aim that it uses up. One without a `target` is spent on nothing. */
  aim: Partial<Pick<CauseOf<"aim">, "id" | "part" | "target" | "values">> | undefined;
  /** The id of the message with the miss that it rolls again. */
  replaces?: string | undefined;
  /** Present where it gains modifiers from its circumstances. */
  gains?: AttackShot["gains"];
  /** By id, the situational modifiers that its attacker switched on or off. */
  switched?: ReadonlyMap<string, boolean>;
  remarks?: Remark[];
  /** Present where nobody attacks, and the weapon only names the harm. */
  hurt?: Hurt;
  /** Present where the game system has taken the damage already. */
  dealt?: AttackShot["dealt"];
}

function checkTargets(ruleset: Ruleset, values: Values, uuids: readonly string[]): string[] {
  const targets = [...new Set(uuids)];
  const most = ruleset.attack.volley(values).targets;
  if (targets.length > most) throw new Refusal("refusal.targets", { count: targets.length, most });
  return targets;
}

/** A declared `part` replaces the attacker's own aim, which is used up all the same. An empty one aims at nothing. */
function declaredAim(actor: ActorDoc, part: string | undefined, target: string | undefined): Attack["aim"] {
  const own = aimOf(actor);
  if (part === undefined) return own;
  return part && target ? { id: own?.id, part, target } : { id: own?.id };
}

/** Reads an attack from the Attack window or a macro. What it leaves out comes from the sheet's weapon of that name, or from the last typed attack. */
export function readDeclaration(
  declaration: Declaration,
  sender: UserDoc,
): Attack & { actor: ActorDoc; isTyped: boolean } {
  const ruleset = currentRuleset();
  const token = findToken(declaration.attacker);
  const actor = token?.actor ?? findActor(declaration.attacker);
  if (!actor) throw new Refusal("refusal.noAttacker");
  requireOwner(sender, actor);

  const typed = typedWeapon(ruleset, actor);
  const fields = ruleset.attack.fields.filter(({ gmOnly }) => sender.isGM || !gmOnly);
  const given = checkValues(fields, declaration.values);
  const dice = declaration.damage ?? ruleset.area.hurtOf(given)?.damage;
  const isBlank = declaration.weapon === "" && (dice ?? typed.damage) === undefined;
  const onSheet = sheetWeapons(ruleset, actor).find(({ name }) => isBlank || name === declaration.weapon);
  const usual = onSheet ?? typed;
  const values = { ...usual.values, ...given };
  const damage = dice ?? usual.damage;
  checkFormula(damage);

  const targets = checkTargets(ruleset, values, declaration.targets);
  if (!targets.every(findToken)) throw new Refusal("refusal.noToken");
  const weapon = { ...usual, name: declaration.weapon || usual.name, damage, values };
  const rolls = Array.from({ length: ruleset.attack.volley(values).shots }, () => ({ targets }));
  const isGiven = (id: string): boolean => declaration.values[id] !== undefined;
  // A macro that gives the chance has counted the modifiers itself. The Attack window, which gives `switched`, has not.
  const statesChance = fields.some(({ id, isChance }) => isChance && isGiven(id));
  const gainsModifiers = declaration.switched !== undefined || (setting("conditionsBite") && !statesChance);
  const isReplaced = ({ measure }: RangeBand): boolean =>
    !declaration.switched && measure !== undefined && isGiven(measure);
  const ranges = (usual.ranges ?? []).filter((band) => !isReplaced(band));
  return {
    actor,
    token,
    weapon,
    rolls,
    aim: declaredAim(actor, declaration.aim, targets[0]),
    gains: gainsModifiers ? { ranges, counted: [] } : undefined,
    switched: new Map(declaration.switched),
    isTyped: !onSheet,
  };
}

/** A blast lands on no part, so it uses up an aim and gains nothing from it. */
function aimWith(ruleset: Ruleset, { values }: Weapon, aim: Attack["aim"]): Attack["aim"] {
  return aim && ruleset.area.hurtOf(values)?.radius ? { ...aim, part: undefined } : aim;
}

/** The uuids of the tokens that one shot is at, given those that the roller had `targeted`. */
function targetsOf(ruleset: Ruleset, attack: SystemAttack, shot: SystemShot, targeted: string[]): readonly string[] {
  if (shot.target) return [shot.target];
  if (attack.targets) return attack.targets;
  return attack.burst ? checkTargets(ruleset, shot.values, targeted) : targeted.slice(0, 1);
}

/** The attack in a chat message. One that stays the game system's gives undefined. */
export function readMessage(message: MessageDoc, attackFlag: AttackFlag, author: UserDoc): Attack | undefined {
  const ruleset = currentRuleset();
  const token = findToken(speakerToken(message));
  const actor = token?.actor ?? message.speakerActor ?? undefined;
  if (actor) requireOwner(author, actor);
  const carried = attackFlag.counted ?? carriedBy(actor).counted;
  const attack = readerOf(message).readAttack(message, actor, attackFlag.targets, carried);
  if (!attack) return undefined;

  const { weapon, shots, ranges, doubts = [] } = attack;
  const rolls = shots.map((shot) => ({ ...shot, targets: targetsOf(ruleset, attack, shot, attackFlag.targets) }));
  for (const { token: uuid, amount } of attackFlag.taken ?? []) {
    const shot = rolls.find(({ targets }) => targets.includes(uuid));
    if (shot) shot.taken = (shot.taken ?? 0) + amount;
  }
  // An aim that was taken after the roll does not count.
  const presentAim = aimOf(actor);
  const aim = presentAim?.id === attackFlag.aim ? presentAim : undefined;
  const gainsModifiers = setting("conditionsBite") || carried.length > 0 || ranges !== undefined;
  return {
    actor,
    token,
    aim: aimWith(ruleset, weapon, aim),
    weapon: actor ? withHabit(ruleset, actor, weapon) : weapon,
    replaces: attack.replaces,
    rolls,
    remarks: doubts.map((doubt) => ({ about: "roll", text: doubt })),
    gains: gainsModifiers ? { ranges: ranges ?? [], counted: shots[0]?.counted ?? carried } : undefined,
  };
}

/** The attacks that a flagged message holds, whether rolled or only declared. */
export function attacksIn(message: MessageDoc): Attack[] {
  const { author } = message;
  const attackFlag = readAttackFlag(message);
  if (!attackFlag || !author) return [];
  if (attackFlag.attacks) return attackFlag.attacks.map((declaration) => readDeclaration(declaration, author));
  return [readMessage(message, attackFlag, author) ?? []].flat();
}
