import type { TokenDoc } from "../../../foundry/documents.ts";
import { hiddenByAny, hiddenParts } from "../../../rules/attack/cover.ts";
import { rulesetById } from "../../../rules/rulesets.ts";
import { type Text, text } from "../../../rules/values/text.ts";
import { hiddenByWalls } from "../../../rules/attack/walls.ts";
import type { AttackShot, Card, CardShot } from "../stored/card.ts";
import { planOn } from "./snapshots.ts";
import { fitToBody } from "./shots.ts";

/** Where a shot's cover comes from: the walls, unless the GM has uncovered a part that they hide, and by hand. */
function sourcesOf(card: Card, { target, wallCover, cover }: AttackShot): { isByWalls: boolean; isByHand: boolean } {
  const behindWalls = hiddenByWalls(planOn(card, target), wallCover);
  const isByWalls = behindWalls.every((id) => cover.includes(id));
  return { isByWalls, isByHand: !isByWalls || cover.length > behindWalls.length };
}

/** Gives a shot its target's new body, behind the cover that it had at the roll. */
export function changeBody(card: Card, shot: CardShot, token: TokenDoc | undefined): void {
  if (shot.kind === "damage") return fitToBody(card, shot, token);
  const { isByWalls, isByHand } = sourcesOf(card, shot);
  fitToBody(card, shot, token);
  const plan = planOn(card, shot.target);
  shot.cover = hiddenByAny(
    plan,
    isByWalls ? hiddenByWalls(plan, shot.wallCover) : [],
    isByHand ? hiddenParts(plan, shot.cover) : [],
  );
}

/** Which walls give a shot its cover. Nothing, where cover is no help against it. */
export function coverCauses(card: Card, shot: CardShot): Text[] {
  if (shot.kind === "damage" || rulesetById(card.ruleset).attack.coverAgainst(shot).length === 0) return [];
  const { isByWalls, isByHand } = sourcesOf(card, shot);
  return (isByWalls ? shot.wallCover : []).map(({ shape, cause }, index) => {
    const wall =
      cause === "low" || cause === "high"
        ? text(`cover.behind.${cause}`)
        : text(`cover.behind.${cause}`, { shape: text(`cover.preset.${shape}`) });
    return isByHand && index === 0 ? text("cover.behind.andByHand", { wall }) : wall;
  });
}
