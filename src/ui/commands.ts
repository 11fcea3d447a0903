import { selectedTokens } from "../foundry/battlefield.ts";
import type { Character, Pawn } from "../foundry/documents.ts";
import { isSure } from "../foundry/language.ts";
import { ask } from "../referee/ask.ts";
import { requireGM } from "../referee/permission.ts";
import { Refusal, say } from "../rules/text.ts";

export function tokenOf(actor: Character): Pawn | undefined {
  return actor.token ?? canvas.scene?.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
}

/** The selected tokens with `first` ahead of them, or else the user's character. */
function chosen(
  first?: Pawn,
): [{ actor: Character; token: Pawn | undefined }, ...{ actor: Character; token: Pawn | undefined }[]] {
  const tokens = [...new Set([...(first ? [first] : []), ...selectedTokens()])];
  const [one, ...more] = tokens.flatMap((token) => (token.actor?.isOwner ? [{ actor: token.actor, token }] : []));
  if (one) return [one, ...more];
  const actor = game.user.character;
  if (!actor) throw new Refusal("refusal.noSelection");
  return [{ actor, token: tokenOf(actor) }];
}

function onMap(token: Pawn | undefined): Pawn {
  if (!token) throw new Refusal("refusal.noSelection");
  return token;
}

export async function openBody(actor: Character, token = tokenOf(actor)): Promise<void> {
  const { BodyWindow } = await import("./windows/body.ts");
  await new BodyWindow(actor, token).show();
}

/** Each loads its window only when it is opened. */
export const WINDOWS = {
  async attack(first?: Pawn): Promise<void> {
    const { AttackWindow } = await import("./windows/attack.ts");
    await new AttackWindow(chosen(first)).show();
  },
  async aim(first?: Pawn): Promise<void> {
    const [{ actor, token }] = chosen(first);
    const { AimWindow } = await import("./windows/aim.ts");
    await new AimWindow(onMap(token), actor).show();
  },
  async cover(first?: Pawn): Promise<void> {
    const [one, ...more] = chosen(first);
    const { CoverWindow } = await import("./windows/cover.ts");
    await new CoverWindow([onMap(one.token), ...more.map(({ token }) => onMap(token))]).show();
  },
  async body(first?: Pawn): Promise<void> {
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
  if (await isSure(say("command.clearConditions"), say("clear.question"))) await ask({ action: "clearConditions" });
}
