import { selectedTokens } from "../foundry/battlefield.ts";
import type { ActorDoc, TokenDoc } from "../foundry/documents.ts";
import { confirmDialog } from "../foundry/notify.ts";
import { requireGM } from "../foundry/permission.ts";
import { ask } from "../referee/ask.ts";
import { Refusal, text } from "../rules/text.ts";

export function tokenOf(actor: ActorDoc): TokenDoc | undefined {
  return actor.token ?? canvas.scene?.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
}

/** The selected tokens with `first` ahead of them, or else the user's character. */
function chosen(
  first?: TokenDoc,
): [{ actor: ActorDoc; token: TokenDoc | undefined }, ...{ actor: ActorDoc; token: TokenDoc | undefined }[]] {
  const tokens = [...new Set([...(first ? [first] : []), ...selectedTokens()])];
  const [one, ...more] = tokens.flatMap((token) => (token.actor?.isOwner ? [{ actor: token.actor, token }] : []));
  if (one) return [one, ...more];
  const actor = game.user.character;
  if (!actor) throw new Refusal("refusal.noSelection");
  return [{ actor, token: tokenOf(actor) }];
}

function onMap(token: TokenDoc | undefined): TokenDoc {
  if (!token) throw new Refusal("refusal.noSelection");
  return token;
}

export async function openBody(actor: ActorDoc, token = tokenOf(actor)): Promise<void> {
  const { BodyWindow } = await import("./windows/body.ts");
  await new BodyWindow(actor, token).show();
}

/** Each loads its window only when it is opened. */
export const WINDOWS = {
  async attack(first?: TokenDoc): Promise<void> {
    const { AttackWindow } = await import("./windows/attack.ts");
    await new AttackWindow(chosen(first)).show();
  },
  async aim(first?: TokenDoc): Promise<void> {
    const [{ actor, token }] = chosen(first);
    const { AimWindow } = await import("./windows/aim.ts");
    await new AimWindow(onMap(token), actor).show();
  },
  async cover(first?: TokenDoc): Promise<void> {
    const [one, ...more] = chosen(first);
    const { CoverWindow } = await import("./windows/cover.ts");
    await new CoverWindow([onMap(one.token), ...more.map(({ token }) => onMap(token))]).show();
  },
  async body(first?: TokenDoc): Promise<void> {
    const [{ actor, token }] = chosen(first);
    await openBody(actor, token);
  },
};

export const GM_COMMANDS = {
  applyWaiting: async (): Promise<void> => (await import("./sweep.ts")).sweep(),
  aftermath: (): Promise<void> => ask({ action: "aftermath", card: foundry.utils.randomID() }),
};

export async function clearConditions(): Promise<void> {
  requireGM(game.user);
  if (await confirmDialog(text("command.clearConditions"), text("clear.question")))
    await ask({ action: "clearConditions" });
}
