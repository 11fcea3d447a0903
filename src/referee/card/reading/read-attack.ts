import { checkFormula, damageIn, plainRoll } from "../../../foundry/dice.ts";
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
import { adapter } from "../../../adapters/current.ts";
import type { SystemShot, Weapon } from "../../../adapters/adapter.ts";
import { carriedBy } from "../../../adapters/penalties.ts";
import { sheetWeapons, typedWeapon, withHabit } from "../../../adapters/weapons.ts";
import type { CauseOf } from "../../../rules/conditions/cause.ts";
import { checkValues, type Values } from "../../../rules/values/field.ts";
import { shortened } from "../../../rules/values/limits.ts";
import type { PlainRoll, Ruleset } from "../../../rules/ruleset.ts";
import type { Hurt } from "../../../rules/attack/shot.ts";
import { Refusal, text } from "../../../rules/values/text.ts";
import { aimOf } from "../../creature/aim.ts";
import type { AttackShot, Remark } from "../stored/card.ts";
import { weaponNamedIn } from "./flavor.ts";
import { type Declaration, readAttackFlag, type AttackFlag } from "../stored/attack-flag.ts";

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
  /** By id, the offers that its attacker switched on or off. */
  switched?: ReadonlyMap<string, boolean>;
  remarks?: Remark[];
  /** Present where nobody attacks, and the weapon only names the harm. */
  hurt?: Hurt;
}

function checkTargets(ruleset: Ruleset, values: Values, uuids: readonly string[]): string[] {
  const targets = [...new Set(uuids)];
  const most = ruleset.attack.volley(values).targets;
  if (targets.length > most) throw new Refusal("refusal.targets", { count: targets.length, most });
  return targets;
}

/** What a declaration leaves out comes from the sheet's weapon of that name, or from the last typed attack. */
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
  const isSummed = fields.some(({ id, isChance }) => isChance && isGiven(id));
  const gainsModifiers = declaration.switched !== undefined || (setting("conditionsBite") && !isSummed);
  const ranges = (usual.ranges ?? []).filter(({ measure }) => declaration.switched ?? !(measure && isGiven(measure)));
  const kept = aimOf(actor);
  const [target] = targets;
  const aim =
    declaration.aim === undefined
      ? kept
      : { id: kept?.id, ...(declaration.aim && target && { part: declaration.aim, target }) };
  return {
    actor,
    token,
    weapon,
    rolls,
    aim,
    gains: gainsModifiers ? { ranges, counted: [] } : undefined,
    switched: new Map(declaration.switched),
    isTyped: !onSheet,
  };
}

/** A blast lands on no part, so an aim is spent on it as in the Attack window. */
function aimWith(ruleset: Ruleset, { values }: Weapon, aim: Attack["aim"]): Attack["aim"] {
  return aim && ruleset.area.hurtOf(values)?.radius ? { ...aim, part: undefined } : aim;
}

/** Says so when a formula does sums that the ruleset leaves out: it reads the roll the same whatever its total. */
function uncounted(ruleset: Ruleset, plain: PlainRoll): Remark[] {
  const reading = (total: number): string => JSON.stringify(ruleset.attack.readRoll({ ...plain, total }));
  const hasSums = /[-+*/]/.test(plain.formula.replace(/\[[^\]]*\]/g, ""));
  const isIgnored = hasSums && reading(plain.total) === reading(plain.total + 1);
  return isIgnored ? [{ about: "roll", text: text("doubt.modifier", { formula: shortened(plain.formula) }) }] : [];
}

/** The attack in a chat message. One that stays the game system's gives undefined. */
export function readMessage(message: MessageDoc, attackFlag: AttackFlag, author: UserDoc): Attack | undefined {
  const { scene, token: tokenId } = message.speaker;
  const token = findToken(scene && tokenId ? `Scene.${scene}.Token.${tokenId}` : undefined);
  const actor = token?.actor ?? message.speakerActor ?? undefined;
  if (actor) requireOwner(author, actor);
  const aim = [aimOf(actor)].find((each) => each?.id === attackFlag.aim);
  const ruleset = currentRuleset();
  const first = attackFlag.targets.slice(0, 1);

  if (adapter().isAttack?.(message)) {
    if (!actor) throw new Refusal("refusal.noAttacker");
    const carried = attackFlag.counted ?? carriedBy(actor).counted;
    const attack = adapter().readAttack?.(message, actor, attackFlag.targets, carried);
    const rolls = attack?.shots.map((shot) => ({
      ...shot,
      targets: shot.target
        ? [shot.target]
        : attack.burst
          ? checkTargets(ruleset, shot.values, attackFlag.targets)
          : first,
    }));
    for (const { token: uuid, amount } of attackFlag.taken ?? []) {
      const shot = rolls?.find(({ targets }) => targets.includes(uuid));
      if (shot) shot.taken = (shot.taken ?? 0) + amount;
    }
    if (!attack || !rolls) return undefined;
    const { ranges, shots } = attack;
    const hasOffers = setting("conditionsBite") || carried.length > 0 || ranges !== undefined;
    return {
      actor,
      token,
      aim: aimWith(ruleset, attack.weapon, aim),
      weapon: withHabit(ruleset, actor, attack.weapon),
      replaces: attack.replaces,
      rolls,
      gains: hasOffers ? { ranges: ranges ?? [], counted: shots[0]?.counted ?? carried } : undefined,
    };
  }

  const plain = plainRoll(message);
  const roll = plain && ruleset.attack.readRoll(plain);
  if (!plain || !roll) throw new Refusal("refusal.notAttack", { ruleset: text(`ruleset.${ruleset.id}`) });
  const weapon = weaponNamedIn(ruleset, actor, message);
  const targets = attackFlag.targets.slice(0, ruleset.attack.volley({ ...weapon.values, ...roll.values }).targets);
  // A chance that the formula states has the range in it. A difficulty is no part of a formula.
  const isSummed = ruleset.attack.fields.some(({ id, isChance }) => isChance && roll.values[id] !== undefined);
  const ranges = (weapon.ranges ?? []).filter(({ measure }) => !isSummed || measure === "difficulty");
  return {
    actor,
    token,
    aim: aimWith(ruleset, weapon, aim),
    weapon,
    rolls: [
      {
        ...roll,
        ...(ruleset.trigger === "damageRoll"
          ? { damage: String(damageIn(message)), targets: attackFlag.targets }
          : { targets }),
      },
    ],
    remarks: uncounted(ruleset, plain),
    gains: setting("conditionsBite") ? { ranges, counted: [] } : undefined,
  };
}

/** The attacks that a stamped message holds, whether rolled or only declared. */
export function attacksIn(message: MessageDoc): Attack[] {
  const { author } = message;
  const attackFlag = readAttackFlag(message);
  if (!attackFlag || !author) return [];
  if (attackFlag.attacks) return attackFlag.attacks.map((declaration) => readDeclaration(declaration, author));
  return [readMessage(message, attackFlag, author) ?? []].flat();
}
