import * as v from "valibot";
import { bareShot, bareCreature } from "../../bare.ts";
import type { Part } from "../../body/body-plan.ts";
import { type InflictedCondition, Duration, timed } from "../../damage/injury.ts";
import { checkInput, whole } from "../../values/input.ts";
import { EARTH_PONY, part, PARTS } from "./bodies.ts";
import { assess, injure } from "./injure.ts";
import { chanceAt } from "./mfd.ts";
import { aimSteps } from "./to-hit.ts";
import { gained, poolOf, derived } from "./wounds.ts";

export interface EquestriaSave {
  stat: string;
  chance: number;
}

export interface EquestriaConsequence {
  condition: string;
  part?: string;
  save?: EquestriaSave;
  duration?: Duration;
  /** What follows when the duration runs out untreated. */
  sequel?: { condition: string; save?: EquestriaSave };
  /** The same condition after a critical failure of the save, where that is worse. */
  fumble?: Omit<EquestriaConsequence, "save" | "fumble">;
}

export interface EquestriaRules {
  /** `steps` are further MFD steps of difficulty, and `flat` is added after them. The chance is a percentage. */
  aim(shot: { part: string; base: number; steps?: number; flat?: number }): { chance: number };
  /**
   * `multiplier` is the critical's, `target.wounds` are those already in the pool, and `target.strength` is needed
   * only for a hit on a held weapon. The `wounds` returned are this hit's, and `pool` is where they are counted.
   */
  injure(hit: {
    part: string;
    damage: number;
    multiplier?: number;
    dt: number;
    target: { endurance: number; wounds?: number; damagePerWound?: number; strength?: number };
  }): { wounds: number; pool: string; consequences: EquestriaConsequence[] };
}

const KNOWN = [
  ...PARTS,
  ...(["leg", "arm", "wing", "ear"] as const).map((kind) => part(kind)),
  ...["foreleg", "hindleg"].map((id) => part("leg", id)),
];
const KnownPart = v.pipe(
  v.picklist(KNOWN.map(({ id }) => id)),
  v.transform((id) => KNOWN.find((each) => each.id === id) as Part),
);
const Aim = v.object({ part: KnownPart, base: whole(0), steps: v.optional(whole(), 0), flat: v.optional(whole(), 0) });
const Hit = v.object({
  part: KnownPart,
  damage: whole(0),
  multiplier: v.optional(v.pipe(v.number(), v.finite(), v.gtValue(0)), 1),
  dt: whole(0),
  target: v.object({
    endurance: whole(1),
    wounds: v.optional(whole(0), 0),
    damagePerWound: v.optional(whole(1), 10),
    strength: v.optional(whole(0)),
  }),
});

export const equestria: EquestriaRules = {
  aim(input) {
    const { part, base, steps, flat } = checkInput("equestria.aim", Aim, input);
    return { chance: chanceAt(base, aimSteps(part, {}) + steps, flat) };
  },

  injure(input) {
    const { part, damage, multiplier, dt, target } = checkInput("equestria.injure", Hit, input);
    const pool = poolOf(EARTH_PONY, part);
    const plan = { ...EARTH_PONY, parts: pool === part ? [part] : [pool, part] };
    const ofPool = { [`wounds-${pool.id}`]: target.wounds, [`dt-${pool.id}`]: dt, [`deafened-${pool.id}`]: 0 };
    const body = bareCreature(plan, { ...target, ...ofPool });
    const victim = { ...body, conditions: derived(body) };
    const shot = bareShot({ values: { criticalPercent: 100 * multiplier } });
    const location = {
      key: "shot",
      outcome: "hit" as const,
      choices: [part.id],
      notes: [],
      values: { critical: true },
    };
    const context = { shot, location, part, damage, options: {}, victim, ignored: [] };

    const { wounds } = assess(context);
    const injury = injure(context, () => {
      throw new Error("A victim without gear needs no dice");
    });
    const brought = injury.consequences.flatMap(({ save, brings, fumble }) =>
      brings.map((inflicted, index): EquestriaConsequence => {
        const { byRounds: _byRounds, ...worse } = fumble?.brings[index] ?? inflicted;
        const [usual, fumbled] = [timed(inflicted), timed(worse)];
        const differs = fumbled.duration?.formula !== usual.duration?.formula;
        return { ...usual, ...(save && { save }), ...(differs && { fumble: fumbled }) };
      }),
    );
    const isNew = ({ condition }: InflictedCondition): boolean =>
      !brought.some((each) => each.condition === "dead" || (each.condition === condition && !each.save));
    return { wounds, pool: pool.id, consequences: [...gained(victim, pool, wounds).filter(isNew), ...brought] };
  },
};
