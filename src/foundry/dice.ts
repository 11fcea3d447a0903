import { requireBounded } from "../rules/formula.ts";
import type { PlainRoll } from "../rules/ruleset.ts";
import { Refusal } from "../rules/text.ts";
import type { MessageDoc } from "./documents.ts";
import { pause } from "./pause.ts";

const LONGEST_ANIMATION_MS = 4000;

const tumbling = new WeakMap<MessageDoc, Promise<void>>();

interface DiceSoNice {
  waitFor3DAnimationByMessageID: (id: string) => Promise<unknown>;
}

/** Refuses a formula that is past the limits, or that Foundry cannot read. An empty one deals no damage. */
export function checkFormula(formula: string | undefined): void {
  if (!formula) return;
  requireBounded(formula);
  if (!Roll.validate(formula)) throw new Refusal("refusal.formula", { formula });
}

/** Gives undefined for a formula that Foundry cannot roll, and refuses one that is past the limits. */
export async function roll(formula: string): Promise<Roll.Evaluated<Roll> | undefined> {
  requireBounded(formula);
  try {
    // A prompt for hand-rolled dice would hold up everybody's requests.
    const rolled = await new Roll(formula).evaluate({ allowInteractive: false });
    return Number.isFinite(rolled.total) ? rolled : undefined;
  } catch {
    return undefined;
  }
}

/** The dice that count towards a roll's total. */
export function diceOf({ dice }: Roll): PlainRoll["dice"] {
  return dice.map((die) => ({
    faces: die.faces ?? 0,
    results: die.results.filter(({ active }) => active !== false).map(({ result }) => result),
  }));
}

export function plainRoll(message: MessageDoc): PlainRoll | undefined {
  const [first] = message.rolls;
  if (first?.total === undefined) return undefined;
  return { formula: first.formula, total: first.total, dice: diceOf(first) };
}

/** Waits for a new message's 3D dice to stop, if it has any. Dice So Nice does not always report back. */
export function watchDice(message: MessageDoc): void {
  const { dice3d } = game as { dice3d?: DiceSoNice };
  const { id } = message;
  if (!dice3d || !id || !message.isRoll) return;
  // Dice So Nice learns of the message from the same hook as we do, perhaps after us.
  const finished = Promise.resolve().then(() => dice3d.waitFor3DAnimationByMessageID(id));
  const shown = Promise.race([finished.catch(() => undefined), pause(LONGEST_ANIMATION_MS)]);
  tumbling.set(
    message,
    shown.then(() => void tumbling.delete(message)),
  );
}

/** Resolves when the message's 3D dice stop. Undefined when none are on screen. */
export function diceTumbling(message: MessageDoc | undefined): Promise<void> | undefined {
  return message && tumbling.get(message);
}
