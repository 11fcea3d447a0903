import type { BodyPlan, Part } from "../../body/body-plan.ts";

export const RULESET_ID = "fuzion";

type Row = [like: string, from: number, to: number, multiplier: number, aim: number, region: Part["region"]];

const TABLE: Row[] = [
  ["head", 3, 5, 2, -6, "head"],
  ["hand", 6, 6, 0.5, -6, "arm"],
  ["arm", 7, 8, 0.5, -3, "arm"],
  ["shoulder", 9, 9, 1, -3, "arm"],
  ["chest", 10, 11, 1, -1, "chest"],
  ["stomach", 12, 12, 1.5, -3, "abdomen"],
  ["vitals", 13, 13, 1.5, -6, "abdomen"],
  ["thigh", 14, 14, 1, -3, "leg"],
  ["leg", 15, 16, 0.5, -4, "leg"],
  ["foot", 17, 18, 0.5, -5, "leg"],
];

const SIDES = ["right", "left"] as const;

export function isLimb({ region }: Part): boolean {
  return region === "arm" || region === "leg";
}

export const BODY: BodyPlan = {
  id: RULESET_ID,
  ruleset: RULESET_ID,
  drawing: RULESET_ID,
  races: ["human"],
  parts: TABLE.flatMap(([like, from, to, multiplier, aim, region]) => {
    const part: Part = { id: like, like, region, rolls: [from, to], aim, multiplier };
    return isLimb(part) ? SIDES.map((side) => ({ ...part, id: `${side}-${like}`, side })) : part;
  }),
};

/** The stats of the armour over a part. A limb that has no side may be under either. */
export function armourOver(part: Part): string[] {
  if (!isLimb(part)) return [part.region === "head" ? "armour-head" : "armour-torso"];
  return (part.side ? [part.side] : SIDES).map((side) => `armour-${side}-${part.region}`);
}
