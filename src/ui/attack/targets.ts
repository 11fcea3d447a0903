import { isEnemy, spanBetween, targetedTokens } from "../../foundry/battlefield.ts";
import type { TokenDoc } from "../../foundry/documents.ts";
import { isUnseen } from "../../foundry/secrets.ts";
import { stateOf } from "../../referee/read.ts";

/** Enemies first, and of those the nearest. */
function byThreat(attacker: TokenDoc | undefined, tokens: readonly TokenDoc[]): TokenDoc[] {
  const ranked = tokens.map((token) => ({
    token,
    isFriend: Number(!attacker || !isEnemy(attacker, token)),
    distance: spanBetween(attacker, token, "m")?.distance ?? 0,
  }));
  return ranked.sort((a, b) => a.isFriend - b.isFriend || a.distance - b.distance).map(({ token }) => token);
}

/** Whom this user can pick for an attacker. A player's list must not give away who else is on the scene. */
export function candidatesFor(attacker: TokenDoc | undefined): TokenDoc[] {
  const around = game.user.isGM ? (attacker?.parent?.tokens.filter(({ actorId }) => actorId !== null) ?? []) : [];
  return byThreat(attacker, [...new Set([...targetedTokens(), ...around.filter((token) => token !== attacker)])]);
}

/** Whom a GM's attacker goes for when nobody is targeted. */
export function nearestEnemy(attacker: TokenDoc | undefined): TokenDoc | undefined {
  return candidatesFor(attacker).find(
    (token) => attacker && isEnemy(attacker, token) && !isUnseen(token) && !stateOf(token.actor).isDown,
  );
}
