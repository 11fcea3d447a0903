import { selectedTokens, targetedTokens } from "../foundry/battlefield.ts";
import { damageIn } from "../foundry/dice.ts";
import { type ActorDoc, type MessageDoc, requireActor, type TokenDoc } from "../foundry/documents.ts";
import { confirmDialog } from "../foundry/notify.ts";
import { requireGM } from "../foundry/permission.ts";
import { currentRuleset } from "../foundry/settings.ts";
import { ask, press } from "../referee/ask.ts";
import { flavorOf } from "../adapters/reading/flavor.ts";
import { shortened } from "../rules/values/limits.ts";
import { Refusal, text } from "../rules/values/text.ts";
import { applyWaitingHits } from "./apply-waiting.ts";
import { AttackWindow } from "./attack/attack-window.ts";
import type { Attacker } from "./attack/squad.ts";
import { openPlanImport } from "./menus.ts";
import { BodyWindow } from "./windows/body.ts";
import { CoverWindow } from "./windows/cover.ts";

function tokenOf(actor: ActorDoc): TokenDoc | undefined {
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

async function openAim(attacker: TokenDoc): Promise<void> {
  const { AimWindow } = await import("./windows/aim.ts");
  await new AimWindow(attacker).show();
}

async function openHeal(patients: readonly Attacker[]): Promise<void> {
  const { HealWindow } = await import("./windows/heal.ts");
  await new HealWindow(patients).show();
}

/** What a button on a card does on this client alone. It is given the button's data attributes. */
export const CARD_COMMANDS: Record<string, (data: DOMStringMap) => Promise<void>> = {
  attack: ({ actor = "" }) => new AttackWindow([withToken(actor)]).show(),
  heal: ({ actor = "" }) => openHeal([withToken(actor)]),
  place: async ({ card = "", shot = "" }) => (await import("./card/place-blast.ts")).placeBlast(card, shot),
  plans: openPlanImport,
  tour: async () => (await import("./help/tour.ts")).startTour(),
  manual: async () => (await import("./help/manual.ts")).openManual(),
};

function withToken(uuid: string): Attacker {
  const actor = requireActor(uuid);
  return { actor, token: tokenOf(actor) };
}

/** Opens Hurt with a roll's total, for the targeted tokens or else the selected ones. */
export async function hurtWith(message: MessageDoc): Promise<void> {
  const targets = targetedTokens().length > 0 ? targetedTokens() : selectedTokens();
  const { HurtWindow } = await import("./windows/hurt.ts");
  await new HurtWindow(
    targets,
    {
      damage: String(damageIn(message)),
      // The card may be public where the roll was not.
      name: message.whisper.length > 0 ? "" : shortened(flavorOf(message)),
    },
    message,
  ).show();
}

/** Each opens its window for the selected tokens, with `first` ahead of them. */
export const WINDOWS = {
  async attack(first?: TokenDoc): Promise<void> {
    await new AttackWindow(chosenActors(first)).show();
  },
  async aim(first?: TokenDoc): Promise<void> {
    if (currentRuleset().trigger === "damageRoll") return openAim(requireToken(chosenActors(first)[0].token));
    await new AttackWindow(chosenActors(first), true).show();
  },
  async cover(first?: TokenDoc): Promise<void> {
    const [one, ...more] = chosenActors(first);
    await new CoverWindow([requireToken(one.token), ...more.map(({ token }) => requireToken(token))]).show();
  },
  async hurt(first?: TokenDoc): Promise<void> {
    requireGM(game.user);
    const { HurtWindow } = await import("./windows/hurt.ts");
    await new HurtWindow([...new Set([...(first ? [first] : []), ...selectedTokens()])]).show();
  },
  async heal(first?: TokenDoc): Promise<void> {
    await openHeal(chosenActors(first));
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
    await press({ action: "clearConditions" });
}
