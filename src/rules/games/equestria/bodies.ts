import type { BodyPlan, Part } from "../../body/body-plan.ts";

export const RULESET_ID = "equestria";

/** For each kind of part: the MFD steps that aiming at it costs, where cover hides it, and its damage multiplier. */
const KINDS = {
  head: [2, "head", 1.5],
  torso: [0, "chest"],
  leg: [1, "leg"],
  arm: [1, "arm"],
  wing: [1, "chest"],
  horn: [3, "head"],
  eye: [4, "head", 1.5],
  ear: [3, "head"],
  heart: [4, "chest", 2],
  genitals: [3, "abdomen"],
  mane: [1, "head"],
  tail: [1, "abdomen"],
  "cutie-mark": [2, "abdomen"],
  saddlebags: [1, "abdomen"],
  bandolier: [2, "chest"],
  pistol: [3, "arm"],
  rifle: [2, "arm"],
  "big-gun": [1, "arm"],
  "saddle-weapon": [1, "chest"],
} satisfies Record<string, [number, Part["region"], number?]>;
export type Kind = keyof typeof KINDS;

export const CONTAINERS: readonly string[] = ["saddlebags", "bandolier"];
export const WEAPONS: readonly string[] = ["pistol", "rifle", "big-gun", "saddle-weapon"];

export function part(like: Kind, id: string = like, rolls?: [number, number]): Part {
  const [steps, region, multiplier = 1]: [number, Part["region"], number?] = KINDS[like];
  return { id, like, region, aim: 0 - steps, multiplier, ...(rolls && { rolls }) };
}

function pair(like: Kind, name: string = like, rolls?: [number, number]): Part[] {
  return (["right", "left"] as const).map((side) => ({ ...part(like, `${side}-${name}`, rolls), side }));
}

/** What sheets in other languages call the races of each plan. */
const ALSO_CALLED: Partial<Record<string, string>> = {
  "earth-pony": "erdpony* terrestre ziemsk* zèbre cebra esel 陆马 斑马",
  unicorn: "einhorn licorne unicorn* jednoroż* büffel bison búfalo 独角",
  pegasus: "pegas* pegaz* fledermaus* murciélago pipistrello morcego nietoperz* 天马 飞马 夜骐",
  alicorn: "alicorn* alikorn* alihorn 天角兽",
  griffin: "greif grifo grifone gryf 狮鹫",
  biped: "minotaur* höllenhund mensch humain humano umano człowiek 人类 牛头 地狱犬 钻石狗",
};

/** The rolls are those of a shot from the front. */
function plan(id: string, features: Kind[], english: string[]): BodyPlan {
  const races = [...english, ...(ALSO_CALLED[id]?.split(" ") ?? [])];
  const has = (kind: Kind): boolean => features.includes(kind);
  const parts = [
    part("head", "head", [86, has("horn") ? 96 : 100]),
    part("torso", "torso", [41, has("wing") ? 71 : 85]),
    ...(has("arm") ? pair("arm", "arm", [7, 40]) : pair("leg", "foreleg", [7, 40])),
    ...pair("leg", has("arm") ? "leg" : "hindleg", [1, 6]),
    ...(has("wing") ? pair("wing", "wing", [72, 85]) : []),
    ...(has("horn") ? [part("horn", "horn", [97, 100])] : []),
    ...pair("ear"),
    ...(["eye", "heart", "genitals", "mane", "tail"] as const).map((kind) => part(kind)),
    ...(has("cutie-mark") ? [part("cutie-mark")] : []),
    ...[...CONTAINERS, ...WEAPONS].map((kind) => part(kind as Kind)),
  ];
  return { id, ruleset: RULESET_ID, drawing: id, races, parts };
}

export const EARTH_PONY = plan("earth-pony", ["cutie-mark"], ["earth", "zebra", "donkey", "mule"]);

export const PLANS: [BodyPlan, ...BodyPlan[]] = [
  EARTH_PONY,
  plan("unicorn", ["cutie-mark", "horn"], ["unicorn", "buffalo"]),
  plan("pegasus", ["cutie-mark", "wing"], ["pegasus", "pegasi", "bat", "batpony", "thestral"]),
  plan("alicorn", ["cutie-mark", "horn", "wing"], ["alicorn"]),
  plan("griffin", ["wing"], ["griffin", "griffon", "gryphon"]),
  plan("biped", ["arm"], ["biped", "minotaur", "hellhound", "diamond dog", "sand dog", "human"]),
];

/** Every built-in part once, the torso first. */
export const PARTS = [
  ...new Map([part("torso"), ...PLANS.flatMap(({ parts }) => parts)].map((each) => [each.id, each])).values(),
];

export function partLike(plan: BodyPlan, kind: string | undefined): Part | undefined {
  return plan.parts.find(({ like }) => like === kind);
}
