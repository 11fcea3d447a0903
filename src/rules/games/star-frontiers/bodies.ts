import { type BodyPlan, FLESH, type Part, STRUCTURE } from "../../body/body-plan.ts";
import { robot, starter } from "../../body/starters.ts";

export const RULESET_ID = "star-frontiers";

const AIM = { head: -15, chest: 0, abdomen: 0, arm: -5, hand: -10, leg: -5, wing: -5 } as const;
export type Kind = keyof typeof AIM;

function part(like: Kind, rolls?: [number, number], side?: "left" | "right"): Part {
  const region = like === "hand" || like === "wing" ? "arm" : like;
  const id = side ? `${side}-${like}` : like;
  return { id, like, region, aim: AIM[like], multiplier: 1, ...(rolls && { rolls }), ...(side && { side }) };
}

const HUMANOID = [
  part("head", [0, 0]),
  part("chest", [1, 2]),
  part("abdomen", [3, 3]),
  part("arm", [4, 4], "right"),
  part("hand", [5, 5], "right"),
  part("arm", [6, 6], "left"),
  part("hand", [7, 7], "left"),
  part("leg", [8, 8], "right"),
  part("leg", [9, 9], "left"),
];

/** Only a hit from behind tells a Vrusk's legs apart. */
const EIGHT_LEGS = [1, 2, 3, 4, 5, 6, 7, 8].map((leg): Part => ({
  id: `leg-${leg}`,
  like: "leg",
  region: "leg",
  multiplier: 1,
  drawnAs: leg <= 4 ? "right-leg" : "left-leg",
}));

/** What sheets in other languages call each race. */
const ALSO_CALLED: Partial<Record<string, string>> = {
  human: "mensch menschen humain humaine humano humana umano umana człowiek 人类",
  yazirian: "yazir* jazir*",
  vrusk: "vrusk*",
  dralasite: "dralas* dralaz*",
  sathar: "sathar*",
  creature: "kreatur criatura creatura stworzenie",
  machine: "roboter robô fahrzeug véhicule vehículo veicolo veículo pojazd 机器人 载具",
};

function plan(id: string, parts: Part[], english = [id]): BodyPlan {
  const races = [...english, ...(ALSO_CALLED[id]?.split(" ") ?? [])];
  return { id, ruleset: RULESET_ID, drawing: id, races, parts };
}

function whole(like: string): Part[] {
  return [{ id: "body", like, region: "chest", rolls: [0, 9], aim: 0, multiplier: 1 }];
}

export const HUMAN = plan("human", HUMANOID);
export const YAZIRIAN = plan("yazirian", [
  ...HUMANOID,
  part("wing", undefined, "right"),
  part("wing", undefined, "left"),
]);

export const PLANS: [BodyPlan, ...BodyPlan[]] = [
  HUMAN,
  YAZIRIAN,
  plan("vrusk", [...HUMANOID, ...EIGHT_LEGS]),
  plan(
    "dralasite",
    HUMANOID.map((each) => ({ ...each, like: FLESH })),
  ),
  plan("sathar", [
    part("head", [0, 0]),
    { ...part("chest", [1, 2]), id: "upper-body" },
    { ...part("abdomen", [3, 4]), id: "lower-body" },
    { ...part("hand", [5, 5], "right"), id: "right-tentacle" },
    { ...part("hand", [6, 6], "left"), id: "left-tentacle" },
    { ...part("arm", [7, 7], "right"), id: "right-lower-tentacle" },
    { ...part("arm", [8, 8], "left"), id: "left-lower-tentacle" },
    { ...part("leg", [9, 9]), id: "tail" },
  ]),
  plan("creature", whole(FLESH)),
  plan("machine", whole(STRUCTURE), ["robot", "vehicle"]),
  // prettier-ignore
  starter(RULESET_ID, "beast", 0, [
    ["head", "head", "head", 0, -15],
    ["torso", "chest", "chest", 4, 0],
    ["right-foreleg", "leg", "leg", 5, -5],
    ["left-foreleg", "leg", "leg", 6, -5],
    ["right-hindleg", "leg", "leg", 7, -5],
    ["left-hindleg", "leg", "leg", 8, -5],
    ["tail", "arm", "abdomen", 9, -10],
  ], "beast"),
  robot(RULESET_ID, 0, [0, 4, 5, 6, 7, 8, 9], 5, "turns"),
];

export function isPlain({ like }: Part): boolean {
  return like === FLESH || like === STRUCTURE;
}
