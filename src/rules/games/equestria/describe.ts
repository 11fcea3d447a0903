import type { Creature } from "../../ruleset.ts";
import { type Text, text } from "../../values/text.ts";
import { MFD } from "./mfd.ts";
import { save } from "./saves.ts";
import { disabled, maimed, suffers } from "./wounds.ts";

const FEET_A_LEG = 5;

/** How far the victim can still move. The sheet has already taken each crippled leg's penalty off its speed. */
export function movement(victim: Creature): Text | undefined {
  const lame = disabled(victim, "leg");
  if (lame === 0) return undefined;
  if (victim.plan.parts.filter(({ like }) => like === "leg").length - lame <= 1) return text("equestria.body.stranded");
  const left = victim.speed?.()?.walk;
  return left === undefined
    ? text("equestria.body.speed", { feet: FEET_A_LEG * lame })
    : text("equestria.body.speedLeft", { left });
}

/** What the victim's injuries cost them, including the rolls that the module never sees. */
export function describe(victim: Creature): Text[] {
  const has = (kind: string): boolean => disabled(victim, kind) > 0;
  const lost = (kind: string): boolean => maimed(victim, kind) > 0;

  return [
    has("head") && text("equestria.body.head"),
    has("torso") && text("equestria.body.torso"),

    has("leg") && text("equestria.body.legs", { steps: disabled(victim, "leg") }),
    has("arm") && text("equestria.body.arms", { steps: disabled(victim, "arm") }),
    has("horn") && text(lost("horn") ? "equestria.body.noMagic" : "equestria.body.horn"),
    has("wing") && text("equestria.body.wings"),
    suffers(victim, "blinded", "lost-eye") && text("equestria.body.blinded"),
    suffers(victim, "agony") && text("equestria.body.pain", { chance: save(victim, "endurance", MFD.half).chance }),
    lost("mane") && text("equestria.body.mane"),
    lost("tail") && text("equestria.body.tail"),
    lost("genitals") && suffers(victim, "stunned") && text("equestria.body.stunned"),
    lost("genitals") && text("equestria.body.genitals"),
    lost("cutie-mark") && text("equestria.body.cutieMark"),
  ].filter((line) => line !== false);
}
