import { selectedTokens } from "../foundry/battlefield.ts";
import { type ActorDoc, requireActor, type TokenDoc } from "../foundry/documents.ts";
import { confirmDialog } from "../foundry/notify.ts";
import { requireGM } from "../foundry/permission.ts";
import { ask } from "../referee/ask.ts";
import { Refusal, text } from "../rules/text.ts";
import { applyWaitingHits } from "./apply-waiting.ts";
import { AttackWindow } from "./attack/attack-window.ts";
import type { Attacker } from "./attack/squad.ts";
import { BodyWindow } from "./windows/body.ts";
import { CoverWindow } from "./windows/cover.ts";

export function tokenOf(actor: ActorDoc): TokenDoc | undefined {
  return actor.token ?? canvas.scene?.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
}

/** The selected tokens with `first` ahead of them, or else the user's character. */
function chosenActors(first?: TokenDoc): [Attacker, ...Attacker[]] {
  const tokens = [...new Set([...(first ? [first] : []), ...selectedTokens()])];
  const [one, ...more] = tokens.flatMap((token) => (token.actor?.isOwner ? [{ actor: token.actor, token }] : []));
  if (one) return [one, ...more];
  const actor = game.user.character;
  if (!actor) throw new Refusal("refusal.noSelection");
  return [{ actor, token: tokenOf(actor) }];
}

function requireToken(token: TokenDoc | undefined): TokenDoc {
  if (!token) throw new Refusal("refusal.noSelection");
  return token;
}

export async function openBody(actor: ActorDoc, token = tokenOf(actor)): Promise<void> {
  await new BodyWindow(actor, token).show();
}

export async function openAttack(uuid: string): Promise<void> {
  const actor = requireActor(uuid);
  await new AttackWindow([{ actor, token: tokenOf(actor) }]).show();
}

/** Each opens its window for the selected tokens, with `first` ahead of them. */
export const WINDOWS = {
  async attack(first?: TokenDoc): Promise<void> {
    await new AttackWindow(chosenActors(first)).show();
  },
  async aim(first?: TokenDoc): Promise<void> {
    await new AttackWindow(chosenActors(first), true).show();
  },
  async cover(first?: TokenDoc): Promise<void> {
    const [one, ...more] = chosenActors(first);
    await new CoverWindow([requireToken(one.token), ...more.map(({ token }) => requireToken(token))]).show();
  },
  async body(first?: TokenDoc): Promise<void> {
    const [{ actor, token }] = chosenActors(first);
    await openBody(actor, token);
  },
};

export const GM_COMMANDS = {
  applyWaiting: applyWaitingHits,
  aftermath: (): Promise<void> => ask({ action: "aftermath", card: foundry.utils.randomID() }),
};

export async function clearConditions(): Promise<void> {
  requireGM(game.user);
  if (await confirmDialog(text("command.clearConditions"), text("clear.question")))
    await ask({ action: "clearConditions" });
}
