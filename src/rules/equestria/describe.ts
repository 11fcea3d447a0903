import type { Victim } from "../ruleset.ts";
import { say, type Text } from "../text.ts";
import { MFD } from "./mfd.ts";
import { save } from "./saves.ts";
import { disabled, maimed, suffers } from "./wounds.ts";

const FEET_A_LEG = 5;

/** What the victim's injuries cost them, including the rolls that the module never sees. */
export function describe(victim: Victim): Text[] {
  const has = (kind: string): boolean => disabled(victim, kind) > 0;
  const lost = (kind: string): boolean => maimed(victim, kind) > 0;
  const legs = victim.plan.parts.filter(({ like }) => like === "leg").length;
  const lame = disabled(victim, "leg");
  const stranded = has("leg") && legs - lame <= 1;
  return [
    has("head") && say("equestria.body.head"),
    has("torso") && say("equestria.body.torso"),
    stranded && say("equestria.body.stranded"),
    has("leg") && !stranded && say("equestria.body.speed", { feet: FEET_A_LEG * lame }),
    has("leg") && say("equestria.body.legs", { steps: lame }),
    has("arm") && say("equestria.body.arms", { steps: disabled(victim, "arm") }),
    has("horn") && say(lost("horn") ? "equestria.body.noMagic" : "equestria.body.horn"),
    has("wing") && say("equestria.body.wings"),
    suffers(victim, "blinded", "lost-eye") && say("equestria.body.blinded"),
    suffers(victim, "agony", "incapacitated") &&
      say("equestria.body.pain", { chance: save(victim, "endurance", MFD.half).chance }),
    lost("mane") && say("equestria.body.mane"),
    lost("tail") && say("equestria.body.tail"),
    lost("genitals") && say("equestria.body.genitals"),
    lost("cutie-mark") && say("equestria.body.cutieMark"),
  ].filter((line) => line !== false);
}
