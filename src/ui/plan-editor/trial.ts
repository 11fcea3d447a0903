import { selectedTokens } from "../../foundry/battlefield.ts";
import type { ActorDoc, TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { errorText } from "../../foundry/notify.ts";
import { currentRuleset, optionsOf } from "../../foundry/settings.ts";
import { fitted } from "../../adapters/body.ts";
import { adapter } from "../../adapters/current.ts";
import { conditionIcon, healthOf, tryHit } from "../../referee/read.ts";
import { type BodyPlan, effectsOf, findPart, type Part, partName } from "../../rules/body/body-plan.ts";
import { hasTotals } from "../../rules/damage/part-effects.ts";
import type { Checked } from "../../rules/own-plans/check.ts";
import { Refusal, text } from "../../rules/values/text.ts";
import { consequenceWords } from "../card/consequences.ts";
import { damageTypeName } from "../conditions.ts";
import { type Control, control, select } from "../controls/control.ts";
import type { OnInput } from "../windows/panel.ts";

const MOST_DAMAGE = 9999;

interface OutcomeView {
  headline?: string;
  rows?: { icon: string; name: string; lines: string[] }[];
  warnings: string[];
  notes?: string[];
}

function sceneTokens(): TokenDoc[] {
  return canvas.scene?.tokens.filter(({ actor }) => actor !== null) ?? [];
}

/** The damage types that a plan's effects ask for. Any other would change nothing. */
function damageTypesIn(plan: BodyPlan): string[] {
  const requirements = plan.parts.flatMap((part) => effectsOf(plan, part)).flatMap(({ requires = [] }) => requires);
  return [...new Set(requirements.flatMap((each) => (each.kind === "damageType" ? each.anyOf : [])))];
}

/** The editor's "Try it": a hit on the chosen part, which the real rules work out and nobody takes. */
export class Trial {
  /** The ids of the tokens. */
  #victim = selectedTokens()[0]?.id;
  #attacker: string | undefined;
  #damage = "10";
  #damageType = "";
  readonly #switches = { critical: false, aimed: false };

  followSelection(): void {
    this.#victim = selectedTokens()[0]?.id ?? this.#victim;
  }

  #tokens(): { victim: TokenDoc | undefined; attacker: TokenDoc | undefined } {
    const tokens = sceneTokens();
    const victim = tokens.find(({ id }) => id === this.#victim) ?? tokens[0];
    const other = tokens.find((token) => token !== victim) ?? victim;
    return { victim, attacker: tokens.find(({ id }) => id === this.#attacker) ?? other };
  }

  #typeIn(plan: BodyPlan): string {
    return damageTypesIn(plan).includes(this.#damageType) ? this.#damageType : "";
  }

  controls(plan: BodyPlan, onInput: OnInput): Control[] {
    const { victim, attacker } = this.#tokens();
    const tokens = sceneTokens().map(({ id, name }) => [id ?? "", name] as const);
    const types = damageTypesIn(plan).map((id) => [id, damageTypeName(id)] as const);
    const onVictim = onInput("trial-victim", (id) => (this.#victim = String(id)));
    const onAttacker = onInput("trial-attacker", (id) => (this.#attacker = String(id)));
    const onDamage = onInput("trial-damage", (points) => (this.#damage = String(points)));
    const onType = onInput("trial-type", (id) => (this.#damageType = String(id)));
    return [
      select(text("trial.victim"), onVictim, tokens, victim?.id ?? ""),
      select(text("trial.attacker"), onAttacker, tokens, attacker?.id ?? ""),
      // Not a number field: the browser would refuse to save the plan while that held a fault.
      control(text("trial.damage"), onDamage, { type: "text", value: this.#damage }),
      select(text("trial.type"), onType, [["", text("trial.anyType")], ...types], this.#typeIn(plan)),
      ...(["critical", "aimed"] as const).map((id) =>
        control(
          text(`trial.${id}`),
          onInput(`trial-${id}`, (isOn) => (this.#switches[id] = isOn === true)),
          { type: "checkbox", value: this.#switches[id] },
        ),
      ),
    ];
  }

  /** What the hit would do to the part at `index`, or why that cannot be said. */
  async outcome({ plan, faults }: Checked, index: number): Promise<OutcomeView> {
    try {
      const ruleset = currentRuleset();
      if (plan.ruleset !== ruleset.id) throw new Refusal("trial.otherRuleset");
      const played = fitted(ruleset, plan);
      const part = findPart(played, plan.parts[index]?.id);
      if (faults.length > 0 || !part) throw new Refusal("trial.mendFirst");
      return await this.#hit(played, part);
    } catch (error) {
      return { warnings: [localize(errorText(error))] };
    }
  }

  async #hit(plan: BodyPlan, part: Part): Promise<OutcomeView> {
    const { victim, attacker } = this.#tokens();
    const actor = victim?.actor;
    if (!actor) throw new Refusal("trial.noVictim");
    const damage = Number(this.#damage);
    if (!/^\d+$/.test(this.#damage.trim()) || damage > MOST_DAMAGE)
      throw new Refusal("trial.badDamage", { max: MOST_DAMAGE });
    const { injury, left } = await tryHit({
      ...this.#switches,
      plan,
      part,
      actor,
      attacker: attacker?.actor ?? undefined,
      damage,
      damageType: this.#typeIn(plan),
    });
    const rows = injury.consequences.map((consequence) => {
      const { title, lines } = consequenceWords(plan.ruleset, plan, consequence);
      const icon = conditionIcon(consequence.brings[0]?.condition ?? "dropped", part);
      return { icon, name: title, lines: [...lines, localize(consequence.reason)] };
    });
    const unlocated = this.#isLocated(plan, actor, damage) ? [] : [text("trial.unlocated")];
    return {
      headline: localize(text("trial.headline", { part: partName(part), damage: injury.damage })),
      rows,
      warnings: [...unlocated, ...(injury.skipped ?? [])].map(localize),
      notes: [
        ...(rows.length === 0 ? [text("trial.nothing")] : []),
        ...injury.notes,
        ...(left === undefined ? [] : [text("trial.left", { name: victim.name, left })]),
        text("trial.untouched"),
      ].map(localize),
    };
  }

  #isLocated(plan: BodyPlan, actor: ActorDoc, damage: number): boolean {
    const ruleset = currentRuleset();
    const health = healthOf(actor);
    const hit = {
      damage,
      maximum: health?.max,
      isCritical: this.#switches.critical,
      isAimed: this.#switches.aimed,
      fells: health !== undefined && health.now > 0 && damage >= health.now,
      isOnPlayerCharacter: adapter().isPlayerCharacter?.(actor) ?? actor.hasPlayerOwner,
      addsUp: hasTotals(plan),
    };
    return !ruleset.attack.whyNoLocation?.(hit, optionsOf(ruleset));
  }
}
