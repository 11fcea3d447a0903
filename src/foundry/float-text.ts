import type { TokenDoc } from "./documents.ts";
import { knowledgeOf } from "./secrets.ts";

/** The token as it is drawn, if this user can see it now and it is no secret to them. */
export function visibleToken(token: TokenDoc | undefined): foundry.canvas.placeables.Token.Implementation | undefined {
  return token?.object?.visible && !token.isSecret && knowledgeOf({ token }).isSeen ? token.object : undefined;
}

/** On this client only. Foundry draws nothing when its setting for scrolling text is off. */
export function floatText(
  { center }: foundry.canvas.placeables.Token.Implementation,
  words: string,
  fill: string,
): void {
  const { TOP } = CONST.TEXT_ANCHOR_POINTS;
  const style = { fill, fontSize: 32, stroke: 0x000000, strokeThickness: 5 };
  void canvas.interface?.createScrollingText(center, words, { anchor: TOP, direction: TOP, duration: 3000, ...style });
}
