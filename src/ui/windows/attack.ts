import { targetedTokens } from "../../foundry/battlefield.ts";
import { type ActorDoc, findToken, type TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { askToAttack } from "../../referee/ask.ts";
import { conditionName, stateOf, surveyOf } from "../../referee/read.ts";
import { DEAD } from "../../rules/condition.ts";
import { conditionById } from "../../rules/rulesets.ts";
import { text, type Text } from "../../rules/text.ts";
import { control, type Control } from "../controls/control.ts";
import { tokenName } from "../secrets.ts";
import { templatePath } from "../templates.ts";
import { handler, Panel } from "./panel.ts";
import { type Attacker, Squad, type SquadView } from "./squad.ts";

/** The name of a condition of the actor's that has one of Foundry's statuses. */
function hindrance(actor: ActorDoc, statuses: readonly string[]): Text | undefined {
  const { held, isDead } = stateOf(actor);
  const found = held.find(({ condition }) => statuses.includes(conditionById(condition).status ?? ""));
  return found && conditionName(isDead ? { condition: DEAD.id } : found.lead);
}

interface AttackView {
  squads: SquadView[];
  targets: Control[];
  warnings: string[];
  /** The label of the button that rolls. */
  submit: string;
}

/** Rolls an attack for each of several tokens, onto one card. */
export class AttackWindow extends Panel<AttackView> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-attack",
    tag: "form",
    classes: ["hitloc-attack"],
    window: { title: "HITLOC.attack.title", icon: "fa-solid fa-burst" },
    position: { width: 520 },
    form: { handler: handler((app: AttackWindow) => app.#roll()) },
  };
  static override PARTS = {
    form: { template: templatePath("attack") },
    footer: { template: templatePath("attack-footer") },
  };

  protected override readonly redrawHooks = ["targetToken"] as const;
  readonly #ruleset = currentRuleset();
  readonly #squads: Squad[];
  readonly #cautions: string[];
  #targets = targetedTokens();

  constructor(attackers: readonly Attacker[]) {
    super();
    // Selecting with a box takes in the dead and unconscious too. They attack only if nobody else is selected.
    const able = attackers.filter(({ actor }) => !hindrance(actor, ["dead", "unconscious"]));
    const fighting = able.length > 0 ? able : attackers;
    this.#squads = Squad.group(this.#ruleset, fighting);
    this.#cautions = attackers.flatMap((attacker) => {
      const condition = hindrance(attacker.actor, ["dead", "unconscious", "stun"]);
      const data = { name: (attacker.token ?? attacker.actor).name, condition: condition ?? "" };
      return condition ? localize(text(fighting.includes(attacker) ? "attack.hindered" : "attack.leftOut", data)) : [];
    });
  }

  protected override onHook(user: unknown): boolean {
    if (user === game.user) this.#targets = targetedTokens();
    return user === game.user;
  }

  /** A burst takes all the targets. Otherwise several attackers take them in turn. */
  #assignments(): { squad: Squad; attacker: Attacker; targets: TokenDoc[] }[] {
    const all = this.#targets;
    const members = this.#squads.flatMap((squad) => squad.members.map((attacker) => ({ squad, attacker })));
    return members.map((member, index) => {
      const takesAll = members.length === 1 || this.#ruleset.volley(member.squad.weapon.values).targets > 1;
      return { ...member, targets: takesAll ? all : all.slice(index % all.length).slice(0, 1) };
    });
  }

  #warnings(): string[] {
    const lines = this.#assignments().flatMap(({ squad, attacker: { token }, targets }) =>
      targets.flatMap((target) => {
        const bystanders = surveyOf(this.#ruleset, token, target, squad.weapon.values)?.bystanders ?? [];
        return bystanders.flatMap(({ id, role }) => {
          const bystander = findToken(id);
          return bystander && (game.user.isGM || !bystander.hidden)
            ? localize(text(`attack.warning.${role}`, { name: tokenName(bystander) }))
            : [];
        });
      }),
    );
    return [...new Set(lines)];
  }

  protected view(): AttackView {
    const attackers = this.#squads.flatMap(({ members }) => members.map(({ token }) => token));
    // A player's list must not give away who else is on the scene.
    const around = game.user.isGM
      ? (attackers[0]?.parent?.tokens.filter((token) => token.actorId !== null && !attackers.includes(token)) ?? [])
      : [];
    return {
      squads: this.#squads.map((squad, index) => this.#squadView(squad, index)),
      targets: [...new Set([...targetedTokens(), ...around])].map((token) =>
        control(
          tokenName(token),
          this.onInput(token.uuid, (value) => this.#setTarget(token, value === true)),
          { type: "checkbox", value: this.#targets.includes(token) },
        ),
      ),
      warnings: [
        ...this.#cautions,
        ...(this.#targets.length > 0 ? this.#warnings() : [localize(text("attack.noTarget"))]),
      ],
      submit: localize(
        attackers.length > 1 ? text("attack.rollAll", { count: attackers.length }) : text("attack.roll"),
      ),
    };
  }

  #setTarget(token: TokenDoc, isTargeted: boolean): void {
    this.#targets = [...this.#targets.filter((each) => each !== token), ...(isTargeted ? [token] : [])];
    this.redraw("footer");
  }

  #squadView(squad: Squad, index: number): SquadView {
    return squad.view((name, listener) =>
      this.onInput(`${index}-${name}`, (value) => {
        listener(value);
        // A choice may bring other fields with it.
        if (this.element.querySelector(`select[name="${index}-${name}"]`)) this.redraw();
        else if (this.#ruleset.survey) this.redraw("footer");
      }),
    );
  }

  async #roll(): Promise<void> {
    await askToAttack(this.#assignments().map(({ squad, attacker, targets }) => squad.declare(attacker, targets)));
    await this.close();
  }
}
