import { targetedTokens } from "../../foundry/battlefield.ts";
import { type ActorDoc, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../hosts/body.ts";
import type { Weapon } from "../../hosts/host.ts";
import { sheetWeapons, typedWeapon } from "../../hosts/weapons.ts";
import { ask } from "../../referee/ask.ts";
import { aimOf, coverOf, stateOf, surveyOf } from "../../referee/read.ts";
import { AIMING } from "../../rules/condition.ts";
import { exampleValues, type Value, type Values } from "../../rules/field.ts";
import { Refusal, text } from "../../rules/text.ts";
import { type ConditionRow, conditionRows } from "../conditions.ts";
import { type Control, fieldControl, select } from "../controls/control.ts";
import { bodyPicker, type BodyPickerView, percent } from "../diagram/body-picker.ts";
import { observes, tokenName } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import { figureOf, oddsAgainst, shareStopped, withEdit } from "./odds.ts";
import { EFFECT_HOOKS, handler, Panel } from "./panel.ts";

interface AimView {
  heading: string;
  doubt: string | undefined;
  controls: Control[];
  summary: string;
  columns: string[];
  body: BodyPickerView;
  /** The aim can be declared without a part, for its switches alone. */
  hasSwitches: boolean;
  /** What can be aimed at instead of a part. */
  others: { id: string; label: string }[];
  /** The aim that is already declared. */
  current: ConditionRow[] | undefined;
}

/** Shows the exact odds against the user's target, and declares the aim of the next attack. */
export class AimWindow extends Panel<AimView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-aim",
    classes: ["hitloc-aim"],
    window: { title: "HITLOC.aim.title", icon: "fa-solid fa-crosshairs" },
    position: { width: 600 },
    actions: {
      part: handler((app: AimWindow, { part }) => app.#aim(part)),
      aim: handler((app: AimWindow, { field }) => app.#aim(undefined, field)),
    },
  };
  static override PARTS = { form: { template: templatePath("aim-form") }, main: { template: templatePath("aim") } };

  protected override readonly redrawHooks = ["targetToken", "updateActor", ...EFFECT_HOOKS] as const;
  readonly #ruleset = currentRuleset();
  readonly #token: TokenDoc;
  readonly #actor: ActorDoc;
  readonly #weapons: Weapon[];
  #weapon = 0;
  #edits: Values;

  constructor(token: TokenDoc, actor: ActorDoc) {
    super();
    this.#token = token;
    this.#actor = actor;
    const onSheet = sheetWeapons(this.#ruleset, actor);
    this.#weapons = onSheet.length > 0 ? onSheet : [typedWeapon(this.#ruleset, actor)];
    this.#edits = aimOf(actor)?.aim?.values ?? {};
  }

  /** Only the target's own update changes the wounds, and the form is left alone for whoever is typing in it. */
  protected override onHook(subject: object): boolean {
    if (valueAt(subject, "documentName") !== "Actor") return true;
    if (valueAt(subject, "uuid") === targetedTokens()[0]?.actor?.uuid) this.redraw("main");
    return false;
  }

  #target(): TokenDoc {
    const [target] = targetedTokens();
    if (!target) throw new Refusal("aim.noTarget");
    return target;
  }

  #values(target: TokenDoc): Values {
    const values = {
      ...exampleValues(this.#ruleset.attackFields),
      ...this.#weapons[this.#weapon]?.values,
      ...this.#edits,
    };
    return { ...values, ...surveyOf(this.#ruleset, this.#token, target, values)?.values };
  }

  protected view(): AimView {
    const ruleset = this.#ruleset;
    const target = this.#target();
    const victim = target.actor ?? undefined;
    const { plan, doubt } = planOf(ruleset, victim);
    const fields = ruleset.attackFields.filter(
      ({ on, gmOnly }) => (on.includes("odds") || on.includes("aim")) && !gmOnly,
    );
    const others = fields.filter(({ insteadOfPart }) => insteadOfPart);
    const values = { ...this.#values(target), ...Object.fromEntries(others.map(({ id }) => [id, false])) };
    const cover = coverOf(target, plan);
    const odds = oddsAgainst(ruleset, plan, values, cover, {
      attacker: figureOf(ruleset, this.#actor),
      target: figureOf(ruleset, victim),
    });
    const aim = aimOf(this.#actor);
    const weapons = this.#weapons.map(({ name, label = name }, index) => [String(index), label] as const);
    const chances = { hit: percent(odds.hit), stopped: percent(shareStopped(ruleset, plan, values, cover)) };
    return {
      heading: localize(text("card.who", { attacker: this.#token.name, victim: tokenName(target) })),
      doubt: doubt && localize(observes(victim) ? doubt : text("doubt.hidden")),
      controls: [
        ...(weapons.length > 1
          ? [
              select(
                text("attack.weapon"),
                this.onInput("weapon", (index) => this.#chooseWeapon(Number(index))),
                weapons,
                String(this.#weapon),
              ),
            ]
          : []),
        ...fields
          .filter((field) => !others.includes(field))
          .map((field) =>
            fieldControl(
              field,
              values[field.id],
              this.onInput(field.id, (value) => this.#editField(field.id, value)),
            ),
          ),
      ],
      summary: localize(text(cover.length > 0 ? "aim.summaryCovered" : "aim.summary", chances)),
      columns: [text("aim.aimed"), text("aim.unaimed")].map(localize),
      body: bodyPicker(
        plan,
        ({ id }) => {
          const { aimed, unaimed = 0 } = odds.parts[id] ?? {};
          const enabled = aimed !== undefined;
          return {
            enabled,
            tone: cover.includes(id) ? "covered" : enabled ? "open" : undefined,
            marked: aim?.aim?.target === target.uuid && aim.part === id,
            numbers: [enabled ? percent(aimed) : "–", percent(unaimed)],
          };
        },
        victim,
      ),
      hasSwitches: fields.some(({ on }) => on.includes("aim")),
      others: others.map(({ id }) => ({ id, label: localize(text(`field.${id}`)) })),
      current:
        aim &&
        conditionRows(
          this.#actor,
          stateOf(this.#actor).held.filter(({ condition }) => condition === AIMING.id),
        ),
    };
  }

  #chooseWeapon(index: number): void {
    this.#weapon = index;
    this.#edits = this.#aimValues(this.#edits);
    this.redraw();
  }

  #editField(id: string, value: Value | null): void {
    this.#edits = withEdit(this.#ruleset, this.#edits, id, value);
    this.redraw("main");
  }

  #aimValues(values: Values): Values {
    const fields = this.#ruleset.attackFields.filter(({ on, insteadOfPart }) => on.includes("aim") && !insteadOfPart);
    return Object.fromEntries(Object.entries(values).filter(([id]) => fields.some((field) => field.id === id)));
  }

  async #aim(part: string | undefined, field?: string): Promise<void> {
    const values = {
      ...this.#weapons[this.#weapon]?.values,
      ...this.#aimValues(this.#edits),
      ...(field && { [field]: true }),
    };
    await ask({ action: "aim", token: this.#token.uuid, target: this.#target().uuid, part, values });
    await this.close();
  }
}
