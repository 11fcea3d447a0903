import { targetedTokens } from "../../foundry/battlefield.ts";
import { findToken, type TokenDoc, valueAt } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { mayTarget } from "../../foundry/secrets.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { ask, askToAttack } from "../../referee/ask.ts";
import { reasonNotToAttack, stateOf } from "../../referee/read.ts";
import { AIMING } from "../../rules/conditions/condition.ts";
import { type AttackField, type Value, valueByRole } from "../../rules/values/field.ts";
import { requireWithin } from "../../rules/values/limits.ts";
import { Refusal, type Text, text } from "../../rules/values/text.ts";
import { type ConditionRow, conditionRows } from "../conditions.ts";
import { type Control, control, fieldControl } from "../controls/control.ts";
import { tokenName } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import {
  EFFECT_HOOKS,
  handler,
  type OnInput,
  Panel,
  type RenderContext,
  type RenderOptions,
} from "../windows/panel.ts";
import { type AimView, aimView } from "./aim-view.ts";
import { type Preview, Row, type RowView } from "./row.ts";
import { type Attacker, Squad, type SquadView } from "./squad.ts";
import { candidatesFor, nearestEnemy } from "./targets.ts";

interface AttackView {
  squads: SquadView[];
  targets: Control[];
  aim: AimView | undefined;
  /** The switches that go with an aim. */
  aimControls: Control[];
  rows: (RowView & { index: number; isShown: boolean })[];
  /** The aims that are kept already. */
  kept: ConditionRow[];
  warnings: string[];
  /** The label of the button that rolls. */
  submit: string;
  mayKeep: boolean;
  isForAiming: boolean;
}

/** What follows from anything that is typed or clicked. The form itself is left alone for whoever is typing in it. */
const RESULTS = ["body", "rows", "footer"];

/** Shows the odds of an attack for each of several tokens. It rolls them onto one card, or keeps their aim for the sheet. */
export class AttackWindow extends Panel<AttackView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-attack",
    tag: "form",
    classes: ["hitloc-attack"],
    window: { title: "HITLOC.attack.title", icon: "fa-solid fa-burst" },
    position: { width: 780 },
    actions: {
      part: handler((app: AttackWindow, { part }) => app.#aimAt(part)),
      show: handler((app: AttackWindow, { index }) => app.#show(Number(index))),
      keep: handler((app: AttackWindow) => app.#keep()),
    },
    form: { handler: handler((app: AttackWindow) => app.#roll()) },
  };

  static override PARTS = {
    form: { template: templatePath("attack"), scrollable: [""] },
    body: { template: templatePath("attack-body"), scrollable: [".hitloc-parts"] },
    rows: { template: templatePath("attack-rows"), scrollable: [""] },
    footer: { template: templatePath("attack-footer") },
  };

  protected override readonly redrawHooks = [
    "targetToken",
    "updateActor",
    "createItem",
    "updateItem",
    "deleteItem",
    "updateToken",
    "deleteToken",
    "createWall",
    "updateWall",
    "deleteWall",
    ...EFFECT_HOOKS,
  ] as const;

  readonly #ruleset = currentRuleset();
  readonly #squads: Squad[];
  readonly #rows: Row[];
  readonly #leftOut: Text[];
  readonly #isForAiming: boolean;
  #ticked: TokenDoc[] = [];
  /** The row whose target is drawn. */
  #shown: Row;

  constructor(attackers: readonly [Attacker, ...Attacker[]], isForAiming = false) {
    super();
    // Selecting with a box takes in the dead and unconscious too. They attack only if nobody else is selected.
    const able = attackers.filter(({ actor }) => !stateOf(actor).isDown);
    const fighting = able.length > 0 ? able : attackers;
    requireWithin("attacks", fighting.length);
    this.#squads = Squad.group(this.#ruleset, fighting);
    this.#rows = this.#squads.flatMap((squad) => squad.members.map((attacker) => new Row(squad, attacker)));
    this.#shown = this.#rows[0] as Row;
    this.#isForAiming = isForAiming || this.#ruleset.trigger === "damageRoll";
    this.#leftOut = attackers
      .filter((each) => !fighting.includes(each))
      .map(({ actor, token }) =>
        text("attack.leftOut", {
          name: (token ?? actor).name,
          condition: reasonNotToAttack(this.#ruleset, actor) ?? "",
        }),
      );
    this.#share(targetedTokens());
  }

  protected override onHook(subject: object): boolean {
    const isUser = valueAt(subject, "documentName") === "User";
    if (subject === game.user) this.#share(targetedTokens());
    if (isUser) return subject === game.user;
    const isThere = (token: TokenDoc): boolean => findToken(token.uuid) !== undefined && mayTarget(token);
    const isAnyGone = !this.#ticked.every(isThere);
    this.#ticked = this.#ticked.filter(isThere);
    for (const row of this.#rows) row.pointAt(row.targets.filter(isThere));
    const rearmed = this.#squads.filter((squad) => squad.followSheet());
    const isFormStale = isAnyGone || rearmed.length > 0;
    if (!isFormStale) this.redraw(...RESULTS);
    return isFormStale;
  }

  /** The form is not drawn again when a target changes or moves, so the boxes that follow the range are filled here. */
  protected override async _onRender(
    context: RenderContext & Partial<AttackView>,
    options: RenderOptions,
  ): Promise<void> {
    await super._onRender(context, options);
    for (const { name = "", value, isByRange } of context.squads?.flatMap(({ controls }) => controls) ?? []) {
      const box = isByRange ? this.element.querySelector<HTMLInputElement>(`input[name="${name}"]:not(:focus)`) : null;
      if (box) box.value = String(value ?? "");
    }
  }

  /** A burst takes all the ticked targets. Otherwise several attackers take them in turn. */
  #share(ticked: TokenDoc[], rows = this.#rows): void {
    this.#ticked = ticked;
    for (const row of rows) {
      const takesAll = this.#rows.length === 1 || this.#ruleset.attack.volley(row.squad.weapon.values).targets > 1;
      const own = takesAll ? ticked : ticked.slice(this.#rows.indexOf(row) % ticked.length).slice(0, 1);
      row.pointAt(ticked.length > 0 ? own : [nearestEnemy(row.attacker.token) ?? []].flat());
    }
  }

  /** The rows that have the drawn target. They aim alike. */
  #alike(): Row[] {
    return this.#rows.filter(({ targets: [target] }) => target === this.#shown.targets[0]);
  }

  #inputsOf(prefix: string, then?: (name: string) => void): OnInput {
    return (name, listener) =>
      this.onInput(`${prefix}-${name}`, (value) => {
        listener(value);
        then?.(name);
        // A choice of the form's may bring other fields with it.
        this.redraw(...(this.element.querySelector(`.hitloc-squad select[name="${prefix}-${name}"]`) ? [] : RESULTS));
      });
  }

  #squadView(squad: Squad, index: number, previews: readonly Preview[]): SquadView {
    const difficulties = previews.map(({ shot }) =>
      valueByRole(this.#ruleset.attack.fields, "difficulty", shot.values),
    );
    const [difficulty, ...others] = new Set(difficulties);
    const { targets } = this.#ruleset.attack.volley(squad.weapon.values);
    return squad.view(
      this.#inputsOf(String(index), () => {
        if (this.#ticked.length > 1 && this.#ruleset.attack.volley(squad.weapon.values).targets !== targets)
          this.#share(
            this.#ticked,
            this.#rows.filter((row) => row.squad === squad),
          );
      }),
      others.length > 0 ? undefined : difficulty,
    );
  }

  #aimControls(): Control[] {
    const set = (field: AttackField, value: Value | null): void => {
      for (const row of this.#alike())
        Object.assign(
          row,
          { aimValues: { ...row.aimValues, [field.id]: value } },
          field.insteadOfPart && { aim: undefined },
        );
    };
    return this.#ruleset.attack.fields
      .filter(({ on }) => on.includes("aim"))
      .map((field) =>
        fieldControl(
          field,
          this.#shown.aimValues[field.id],
          this.#inputsOf("aim")(field.id, (value) => set(field, value)),
        ),
      );
  }

  protected view(): AttackView {
    const rows = this.#rows.map((row) => ({ row, preview: row.preview() }));
    const shown = rows.find(({ row }) => row === this.#shown);
    const [target] = this.#shown.targets;
    const attackers = this.#rows.map(({ attacker }) => attacker.token);
    const advanceClocks = (token: TokenDoc, isOn: boolean): void =>
      this.#share([...this.#ticked.filter((each) => each !== token), ...(isOn ? [token] : [])]);
    const warnings = [...this.#leftOut, ...rows.flatMap(({ row, preview }) => row.warnings(preview))];
    const { actor, token } = this.#shown.attacker;
    const roll = rows.length > 1 ? text("attack.rollAll", { count: rows.length }) : text("attack.roll");
    return {
      squads: this.#squads.map((squad, index) =>
        this.#squadView(
          squad,
          index,
          rows.filter(({ row }) => row.squad === squad).map(({ preview }) => preview),
        ),
      ),
      targets: candidatesFor(attackers[0])
        .filter((each) => this.#ticked.includes(each) || !attackers.includes(each))
        .map((each) =>
          control(
            tokenName(each),
            this.#inputsOf("tick")(each.id ?? "", (value) => advanceClocks(each, value === true)),
            { type: "checkbox", value: this.#ticked.includes(each) },
          ),
        ),
      aim: shown && target && aimView(shown.row, target, shown.preview),
      aimControls: this.#aimControls(),
      rows: rows.map(({ row, preview }, index) => ({
        ...row.view(
          preview,
          this.#inputsOf(`row-${index}`, () => (this.#shown = row)),
        ),
        index,
        isShown: row === this.#shown,
      })),
      kept: conditionRows(
        actor,
        stateOf(actor).active.filter(({ condition }) => condition === AIMING.id),
      ),
      warnings: [...new Set(warnings.map(localize))],
      submit: localize(this.#ruleset.trigger === "damageRoll" ? text("damageRoll.roll") : roll),
      mayKeep: token !== undefined && target !== undefined,
      isForAiming: this.#isForAiming && token !== undefined && target !== undefined,
    };
  }

  #show(index: number): void {
    this.#shown = this.#rows[index] ?? this.#shown;
    this.redraw(...RESULTS);
  }

  /** A second click on the part takes the aim off it. */
  #aimAt(part: string | undefined): void {
    const aim = this.#shown.aim === part ? undefined : part;
    const others = this.#ruleset.attack.fields
      .filter(({ insteadOfPart }) => insteadOfPart)
      .map(({ id }) => [id, false] as const);
    for (const row of this.#alike())
      Object.assign(row, { aim, aimValues: { ...row.aimValues, ...Object.fromEntries(others) } });
    this.redraw(...RESULTS);
  }

  async #keep(): Promise<void> {
    for (const row of this.#rows) {
      const {
        attacker,
        targets: [target],
        aim,
        values,
      } = row.declare();
      const part = aim === "" ? undefined : aim;
      if (target && row.attacker.token)
        await ask({ action: "aim", token: attacker, target, part, values: { ...row.squad.weapon.values, ...values } });
    }
    await this.close();
  }

  async #roll(): Promise<void> {
    const card = await askToAttack(this.#rows.map((row) => row.declare()));
    if (!card && game.users.activeGM) throw new Refusal("done.cancelled");
    for (const squad of this.#squads) squad.noteUse();
    await this.close();
  }
}
