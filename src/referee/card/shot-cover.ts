import type { TokenDoc } from "../../foundry/documents.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { type Text, text } from "../../rules/text.ts";
import { hiddenByWalls } from "../../rules/walls.ts";
import { coverWith } from "../victim/cover.ts";
import type { AttackShot, Card, CardShot } from "./card.ts";
import { planOn } from "./parties.ts";

/** The parts of this token that are hidden from a shot. */
export function coverFor(card: Card, shot: CardShot, token: TokenDoc | undefined, inCover = false): string[] {
  return shot.kind === "damage" ? [] : coverWith(shot.shelter, token, planOn(card, shot.target), inCover);
}

/** Whether a shot's cover is the one that the walls gave it, and not one set by hand. */
export function isCoveredByWalls(card: Card, { target, shelter, cover }: AttackShot): boolean {
  return cover.length > 0 && hiddenByWalls(planOn(card, target), shelter).join() === cover.join();
}

/** Which walls give a shot its cover. Nothing, where cover is no help against it. */
export function coverCauses(card: Card, shot: CardShot): Text[] {
  if (
    shot.kind === "damage" ||
    !isCoveredByWalls(card, shot) ||
    rulesetById(card.ruleset).coverAgainst(shot).length === 0
  )
    return [];
  return shot.shelter.map(({ shape, cause }) =>
    cause === "low" || cause === "high"
      ? text(`cover.behind.${cause}`)
      : text(`cover.behind.${cause}`, { shape: text(`cover.preset.${shape}`) }),
  );
}
