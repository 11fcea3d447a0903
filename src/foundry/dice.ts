import type { PlainRoll } from "../rules/ruleset.ts";
import type { Message } from "./documents.ts";

const LONGEST_ANIMATION_MS = 4000;

const tumbling = new WeakMap<Message, Promise<void>>();

interface DiceSoNice {
  waitFor3DAnimationByMessageID: (id: string) => Promise<unknown>;
}

/** Nothing, when Foundry cannot roll the formula. */
export async function roll(formula: string): Promise<Roll.Evaluated<Roll> | undefined> {
  try {
    // A prompt for hand-rolled dice would hold up everybody's requests.
    const rolled = await new Roll(formula).evaluate({ allowInteractive: false });
    return Number.isFinite(rolled.total) ? rolled : undefined;
  } catch {
    return undefined;
  }
}

export function plainRoll(message: Message): PlainRoll | undefined {
  const [first] = message.rolls;
  if (first?.total === undefined) return undefined;
  const dice = first.dice.map((die) => ({
    faces: die.faces ?? 0,
    results: die.results.filter(({ active }) => active !== false).map(({ result }) => result),
  }));
  return { formula: first.formula, total: first.total, dice };
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits for a new message's 3D dice to stop, if it has any. Dice So Nice does not always report back. */
export function watchDice(message: Message): void {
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

/** Nothing, when no dice of the message are on screen. */
export function diceTumbling(message: Message | undefined): Promise<void> | undefined {
  return message && tumbling.get(message);
}
