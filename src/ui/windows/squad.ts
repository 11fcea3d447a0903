import { type ActorDoc, baseActor, type TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import type { Weapon } from "../../hosts/host.ts";
import { sheetWeapons, typedWeapon } from "../../hosts/weapons.ts";
import { aimOf, conditionName, type Declaration, lastingInjuries } from "../../referee/read.ts";
import type { Values } from "../../rules/field.ts";
import { groupBy } from "../../rules/group-by.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { signed, text } from "../../rules/text.ts";
import { type Binding, control, type Control, fieldControl, select } from "../controls/control.ts";
import type { OnInput } from "./panel.ts";

export interface Attacker {
  actor: ActorDoc;
  token: TokenDoc | undefined;
}

export interface SquadView {
  legend: string;
  controls: Control[];
  aims: string[];
}

/** By base actor: the name of the weapon last used from this tab. */
const lastUsed = new Map<string, string>();

/** The copies of one actor in the Attack window, who all attack alike. */
export class Squad {
  readonly members: readonly [Attacker, ...Attacker[]];
  readonly #ruleset: Ruleset;
  /** The weapons on the sheet, followed by the one that the user types in. */
  readonly #weapons: Weapon[];
  #chosen: number;
  #typed: { name?: string; damage?: string; values: Values } = { values: {} };
  #injuries = new Set<string>();

  constructor(ruleset: Ruleset, members: readonly [Attacker, ...Attacker[]]) {
    this.members = members;
    this.#ruleset = ruleset;
    this.#weapons = [...sheetWeapons(ruleset, members[0].actor), typedWeapon(ruleset, members[0].actor)];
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

  get weapon(): Weapon {
    const weapon = this.#weapons[this.#chosen] as Weapon;
    return { ...weapon, ...this.#typed, values: { ...weapon.values, ...this.#typed.values } };
  }

  /** Only what was typed is sent, so that each copy's own sheet fills in the rest. */
  declare({ actor, token }: Attacker, targets: readonly TokenDoc[]): Declaration {
    const { damage, values } = this.#typed;
    const attacker = (token ?? actor).uuid;
    lastUsed.set(baseActor(actor).uuid, this.weapon.name);
    return {
      attacker,
      targets: targets.map(({ uuid }) => uuid),
      weapon: this.weapon.name,
      damage,
      values,
      injuries: [...this.#injuries],
      remember: true,
    };
  }

  view(onInput: OnInput): SquadView {
    const [{ actor, token }] = this.members;
    const { name, damage, values } = this.weapon;
    const onWeapon = onInput("weapon", (index) => {
      this.#chosen = Number(index);
      this.#typed = { values: {} };
    });
    const onText = (key: "name" | "damage"): Binding => onInput(key, (value) => (this.#typed[key] = String(value)));
    const onField = (id: string): Binding =>
      onInput(`field-${id}`, (value) => {
        if (value !== null) this.#typed.values[id] = value;
      });
    const onInjury = (id: string): Binding =>
      onInput(`injury-${id}`, (on) => this.#injuries[on ? "add" : "delete"](id));
    const last = this.#weapons.length - 1;
    const choices = this.#weapons.map(
      (weapon, index) =>
        [String(index), index === last ? text("attack.typed") : (weapon.label ?? weapon.name)] as const,
    );
    const injuries = new Map(
      this.members.flatMap((member) => lastingInjuries(member.actor)).map((injury) => [injury.id, injury]),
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
        ...this.#ruleset.attackFields
          .filter(({ typedOnly }) => !typedOnly || this.#chosen === last)
          .filter(
            ({ on, gmOnly, when }) => on.includes("attack") && (when?.(values) ?? true) && (game.user.isGM || !gmOnly),
          )
          .map((field) => ({
            ...fieldControl(field, values[field.id], onField(field.id)),
            required: field.kind === "number",
          })),
        ...[...injuries.values()].map(({ id, part, amount }) =>
          control(text("card.offer", { part, amount: signed(amount) }), onInjury(id), {
            type: "checkbox",
            value: this.#injuries.has(id),
          }),
        ),
      ],
      aims: this.members.flatMap((member) => aimOf(member.actor) ?? []).map((aim) => localize(conditionName(aim))),
    };
  }
}
