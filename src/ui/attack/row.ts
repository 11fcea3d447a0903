import type { TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import {
  aimOf,
  type Card,
  type CardShot,
  coverCauses,
  type Declaration,
  previewOf,
  reachWarnings,
  reasonNotToAttack,
  situationOf,
} from "../../referee/read.ts";
import { findPart, type Part, partName } from "../../rules/body/body-plan.ts";
import { exampleValues, fittingValues, type Values, valueByRole } from "../../rules/values/field.ts";
import type { Odds } from "../../rules/ruleset.ts";
import { text, type Text } from "../../rules/values/text.ts";
import { type Control, control, modifierLabel, select } from "../controls/control.ts";
import { percent } from "../diagram/body-picker.ts";
import { isSeen, visibleName, tokenName } from "../secrets.ts";
import type { OnInput } from "../windows/panel.ts";
import type { Attacker, Squad } from "./squad.ts";
import { candidatesFor } from "./targets.ts";

export interface RowView {
  name: string;
  target: Control;
  distance: string;
  /** The modifiers that can be switched off. */
  switches: Control[];
  /** What else bears on the shot, such as cover. */
  tags: string[];
  chance: string;
}

/** A row's attack as it would be made now. */
export interface Preview {
  card: Card;
  shot: CardShot;
  /** The odds with the target's cover, and the chance to hit without it. */
  odds: Odds;
  inTheOpen: Odds;
  /** The part that it is aimed at, if this attack can be. */
  aim: Part | undefined;
  /** Every number that the odds need is known. Otherwise they are an ordinary attacker's. */
  isExact: boolean;
}

/** One attacker in the Attack window. */
export class Row {
  readonly squad: Squad;
  readonly attacker: Attacker;
  /** Its share of the ticked targets, unless it was given one of its own. */
  targets: TokenDoc[] = [];
  /** The id of the part that was clicked. */
  aim: string | undefined;
  /** The switches that go with an aim, such as a steady hand. */
  aimValues: Values;
  readonly #ruleset = currentRuleset();
  readonly #switched = new Map<string, boolean>();

  constructor(squad: Squad, attacker: Attacker) {
    this.squad = squad;
    this.attacker = attacker;
    this.aimValues = { ...aimOf(attacker.actor)?.values };
  }

  get name(): string {
    return (this.attacker.token ?? this.attacker.actor).name;
  }

  /** An aim that its attacker has kept holds for the target that it was taken at. */
  pointAt(targets: TokenDoc[]): void {
    if (targets[0] !== this.targets[0]) {
      const kept = aimOf(this.attacker.actor);
      this.aim = kept && kept.target === targets[0]?.uuid ? kept.part : undefined;
    }
    this.targets = targets;
  }

  #declare(targets: readonly TokenDoc[], aim = ""): Declaration {
    const { values, ...typed } = this.squad.declare(this.attacker);
    // A difficulty that was typed stands, whatever the range.
    const isTyped = valueByRole(this.#ruleset.attack.fields, "difficulty", values) !== undefined;
    const range = isTyped ? [["range", false] satisfies [string, boolean]] : [];
    const aimFields = this.#ruleset.attack.fields.filter(({ on }) => on.includes("aim"));
    return {
      ...typed,
      values: { ...values, ...fittingValues(aimFields, this.aimValues) },
      targets: targets.map(({ uuid }) => uuid),
      aim,
      switched: [...range, ...this.#switched],
      remember: true,
    };
  }

  declare(): Declaration {
    return this.#declare(this.targets, this.preview().aim?.id);
  }

  preview(): Preview {
    const ruleset = this.#ruleset;
    const { fields } = ruleset.attack;
    const declared = this.#declare([]);
    // A half-typed number is refused when the attack is rolled, and ignored until then.
    const values = fittingValues(fields, declared.values);
    const most = ruleset.attack.volley({ ...this.squad.weapon.values, ...values }).targets;
    const card = previewOf({ ...declared, values, targets: this.targets.slice(0, most).map(({ uuid }) => uuid) });
    const shot = card.shots[0] as CardShot;
    const situation = situationOf(card, shot);
    const oddsBehind = (cover: string[]): Odds =>
      ruleset.attack.odds({
        ...situation,
        shot: { ...shot, cover, values: { ...exampleValues(fields), ...shot.values } },
      });
    const odds = oddsBehind(shot.cover);
    const aim = odds.parts[this.aim ?? ""]?.aimed === undefined ? undefined : findPart(situation.target.plan, this.aim);
    const isExact = fields.every(({ id, isChance }) => !isChance || id in shot.values);
    return { card, shot, odds, inTheOpen: shot.cover.length > 0 ? oddsBehind([]) : odds, aim, isExact };
  }

  view({ card, shot, odds, aim, isExact }: Preview, onInput: OnInput): RowView {
    const candidates = [...new Set([...this.targets, ...candidatesFor(this.attacker.token)])];
    const onTarget = onInput("target", (uuid) => this.pointAt(candidates.filter((token) => token.uuid === uuid)));
    const choices = [
      ...candidates.map((token) => [token.uuid, tokenName(token)] as const),
      ["", text("nobody")] as const,
    ];
    const distance = shot.kind === "attack" ? shot.span?.distance : undefined;
    const places = this.#ruleset.attack.placeModifiers(situationOf(card, shot));
    const situationalModifiers = shot.situationalModifiers.map((modifier) =>
      control(
        modifierLabel(modifier),
        onInput(`offer-${modifier.id}`, (on) => this.#switched.set(modifier.id, on === true)),
        { type: "checkbox", value: modifier.on },
      ),
    );
    const aimed =
      aim &&
      control(
        text("aim.at", { part: partName(aim) }),
        onInput("aim", () => (this.aim = undefined)),
        { type: "checkbox", value: true },
      );
    const knowsChance = isExact && this.#ruleset.trigger === "attackRoll";
    return {
      name: this.name,
      target: select(text("attack.targetOf", { name: this.name }), onTarget, choices, this.targets[0]?.uuid ?? ""),
      distance: distance === undefined ? "" : localize(text(`attack.distance.${this.#ruleset.unit}`, { distance })),
      switches: [...situationalModifiers, ...(aimed ? [aimed] : [])],
      tags: [...places, ...coverCauses(card, shot)].map(localize),
      chance: knowsChance ? percent(odds.parts[aim?.id ?? ""]?.aimed ?? odds.hit) : "–",
    };
  }

  warnings({ card, shot, aim, odds, isExact }: Preview): Text[] {
    const { name } = this;
    const { weapon } = this.squad;
    const condition = reasonNotToAttack(this.#ruleset, this.attacker.actor, weapon);
    const obstacle = this.#ruleset.attack.forbids(situationOf(card, shot).attacker, shot.values);
    return [
      ...(condition ? [text("attack.hindered", { name, condition })] : []),
      ...(obstacle ? [text("attack.forbidden", { name, obstacle })] : []),
      ...(this.aim && !aim ? [text("attack.unaimed", { name })] : []),
      ...(this.#ruleset.trigger === "damageRoll" || (isExact && weapon.damage !== undefined)
        ? []
        : [text("attack.lacks", { name })]),
      ...(odds.hit === 0 && shot.cover.length > 0 && !aim ? [text("attack.covered", { name })] : []),
      ...reachWarnings(card, shot, name),
      ...(this.targets.length === 0 ? [text("attack.noTarget")] : []),
      ...shot.bystanders.flatMap((snapshot) =>
        snapshot.role && isSeen(snapshot)
          ? text(`attack.warning.${snapshot.role}`, { name: visibleName(snapshot) })
          : [],
      ),
    ];
  }
}
