import { type ActorDoc, baseActor, type TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import type { Weapon } from "../../adapters/adapter.ts";
import { sheetWeapons, typedWeapon } from "../../adapters/weapons.ts";
import type { Declaration } from "../../referee/read.ts";
import type { AttackField, Value, Values } from "../../rules/values/field.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { text } from "../../rules/values/text.ts";
import { type Binding, type Control, control, fieldControl, select } from "../controls/control.ts";
import type { OnInput } from "../windows/panel.ts";

export interface Attacker {
  actor: ActorDoc;
  token: TokenDoc | undefined;
}

export interface SquadView {
  legend: string;
  controls: (Control & { isByRange?: boolean })[];
}

/** By base actor: the name of the weapon last used from this tab. */
const lastUsed = new Map<string, string>();

/** A field with only what a weapon allows. Undefined when that leaves no choice. */
function narrowed(field: AttackField, allowed: string[] | number | undefined): AttackField | undefined {
  if (field.kind === "choice" && Array.isArray(allowed))
    return allowed.length > 1 ? { ...field, choices: allowed } : undefined;
  if (field.kind !== "number" || typeof allowed !== "number") return field;
  return allowed > field.min ? { ...field, max: Math.min(field.max, allowed) } : undefined;
}

/** The copies of one actor in the Attack window, who all attack alike. */
export class Squad {
  readonly members: readonly [Attacker, ...Attacker[]];
  readonly #ruleset: Ruleset;
  /** The weapons on the sheet, followed by the one that the user types in. */
  #weapons: Weapon[];
  #chosen: number;
  #typed: { name?: string; damage?: string; values: Values } = { values: {} };

  constructor(ruleset: Ruleset, members: readonly [Attacker, ...Attacker[]]) {
    this.members = members;
    this.#ruleset = ruleset;
    this.#weapons = this.#readWeapons();
    const name = lastUsed.get(baseActor(members[0].actor).uuid);
    this.#chosen = Math.max(
      0,
      this.#weapons.findIndex((weapon) => weapon.name === name),
    );
  }

  /** One squad for each base actor. */
  static group(ruleset: Ruleset, attackers: readonly Attacker[]): Squad[] {
    const groups = groupBy(attackers, ({ actor }) => baseActor(actor).uuid);
    return [...groups.values()].map((members) => new Squad(ruleset, members));
  }

  #readWeapons(): Weapon[] {
    const [{ actor }] = this.members;
    return [...sheetWeapons(this.#ruleset, actor), typedWeapon(this.#ruleset, actor)];
  }

  /** Reads the sheet again, as the roll will. Tells whether its weapons have changed. */
  followSheet(): boolean {
    const [before, now] = [this.#weapons, this.#readWeapons()];
    if (JSON.stringify(before) === JSON.stringify(now)) return false;
    const wasTyped = this.#chosen === before.length - 1;
    const index = wasTyped ? now.length - 1 : now.findIndex(({ name }) => name === before[this.#chosen]?.name);
    if (index < 0) this.#typed = { values: {} };
    this.#weapons = now;
    this.#chosen = Math.max(0, index);
    return true;
  }

  get weapon(): Weapon {
    const weapon = this.#weapons[this.#chosen] as Weapon;
    const damage =
      this.#ruleset.area.hurtOf(this.#typed.values)?.damage ??
      weapon.damage ??
      this.#ruleset.area.hurtOf(weapon.values)?.damage;
    return { ...weapon, damage, ...this.#typed, values: { ...weapon.values, ...this.#typed.values } };
  }

  /** Only what was typed is sent, so that each copy's own sheet fills in the rest. */
  declare({ actor, token }: Attacker): Pick<Declaration, "attacker" | "weapon" | "damage" | "values"> {
    const { damage, values } = this.#typed;
    return { attacker: (token ?? actor).uuid, weapon: this.weapon.name, damage, values };
  }

  /** The window opens with this weapon next time. */
  noteUse(): void {
    lastUsed.set(baseActor(this.members[0].actor).uuid, this.weapon.name);
  }

  /** `difficulty` is the one that its attacks would have now, unless they differ. */
  view(onInput: OnInput, difficulty: Value | undefined): SquadView {
    const [{ actor, token }] = this.members;
    const { name, damage, values, allows = {} } = this.weapon;
    const onWeapon = onInput("weapon", (index) => {
      this.#chosen = Number(index);
      this.#typed = { values: {} };
    });
    const onText = (key: "name" | "damage"): Binding => onInput(key, (value) => (this.#typed[key] = String(value)));
    const onField = (id: string): Binding =>
      onInput(`field-${id}`, (value) => {
        if (value !== null) this.#typed.values[id] = value;
      });
    const last = this.#weapons.length - 1;
    const choices = this.#weapons.map(
      (weapon, index) =>
        [String(index), index === last ? text("attack.typed") : (weapon.label ?? weapon.name)] as const,
    );
    const count = this.members.length;
    return {
      legend:
        count > 1 ? localize(text("attack.squad", { name: baseActor(actor).name, count })) : (token ?? actor).name,
      controls: [
        ...(last > 0 ? [select(text("attack.weapon"), onWeapon, choices, String(this.#chosen))] : []),
        ...(this.#chosen === last ? [control(text("attack.name"), onText("name"), { type: "text", value: name })] : []),
        control(text("card.formula"), onText("damage"), {
          type: "text",
          value: damage,
          required: damage === undefined,
        }),
        ...this.#ruleset.attack.fields
          .filter(({ typedOnly }) => !typedOnly || this.#chosen === last)
          .filter(
            ({ on, gmOnly, when }) => on.includes("attack") && (when?.(values) ?? true) && (game.user.isGM || !gmOnly),
          )
          .flatMap((field) => narrowed(field, allows[field.id]) ?? [])
          .map((field) => {
            const isByRange = field.role === "difficulty" && !(field.id in this.#typed.values);
            return {
              ...fieldControl(field, isByRange ? difficulty : values[field.id], onField(field.id)),
              required: field.kind === "number" && !isByRange,
              isByRange,
            };
          }),
      ],
    };
  }
}
