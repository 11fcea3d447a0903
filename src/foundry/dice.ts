import { requireBounded } from "../rules/dice/formula.ts";
import { groupBy } from "../rules/values/group-by.ts";
import type { PlainRoll } from "../rules/ruleset.ts";
import { Refusal } from "../rules/values/text.ts";
import { type ActorDoc, type MessageDoc, type UserDoc, valueAt } from "./documents.ts";
import { pause } from "./pause.ts";

const LONGEST_ANIMATION_MS = 4000;

/** More 3D dice than this at one time would bury the table. */
const MOST_DICE = 12;

let diceInTheAir = 0;
let lastThrow: Promise<void> | undefined;

const tumbling = new WeakMap<MessageDoc, Promise<void>>();

interface DiceSoNice {
  waitFor3DAnimationByMessageID: (id: string) => Promise<unknown>;
  showForRoll: (
    roll: object,
    user: UserDoc,
    synchronize: boolean,
    users: null,
    blind: boolean,
    message: null,
    speaker: object,
  ) => Promise<unknown>;
}

const diceSoNice = (): DiceSoNice | undefined => (game as { dice3d?: DiceSoNice }).dice3d;

export function hasDiceSoNice(): boolean {
  return diceSoNice() !== undefined;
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

/** All of a message's rolls as damage. A system may roll each kind of damage by itself. */
export function damageIn({ rolls }: MessageDoc): number {
  return Math.max(0, Math.floor(rolls.reduce((sum, { total }) => sum + (total ?? 0), 0)));
}

export function plainRoll(message: MessageDoc): PlainRoll | undefined {
  const [first] = message.rolls;
  if (first?.total === undefined) return undefined;
  return { formula: first.formula, total: first.total, dice: diceOf(first) };
}

/** Dice So Nice does not always report back. */
function orTimeOut(animation: Promise<unknown>): Promise<unknown> {
  return Promise.race([animation.catch(() => undefined), pause(LONGEST_ANIMATION_MS)]);
}

function holdUntil(message: MessageDoc, stopped: Promise<unknown>): Promise<void> {
  const held: Promise<void> = stopped.then(() => {
    if (tumbling.get(message) === held) tumbling.delete(message);
    if (lastThrow === held) lastThrow = undefined;
  });
  tumbling.set(message, held);
  return held;
}

/** Waits for a new message's 3D dice to stop, if it has any. */
export function watchDice(message: MessageDoc): void {
  const dice3d = diceSoNice();
  const { id } = message;
  if (!dice3d || !id || !message.isRoll) return;
  // Dice So Nice learns of the message from the same hook as we do, perhaps after us. Dice that it skips it never reports.
  const wait = (): unknown => valueAt(message, "_dice3danimating") && dice3d.waitFor3DAnimationByMessageID(id);
  void holdUntil(message, orTimeOut(Promise.resolve().then(wait)));
}

/** Dice that have been rolled, and the user in whose colours they are shown. */
export interface Throw {
  user: UserDoc;
  /** Whose they are, for Dice So Nice's setting that hides the rolls of NPCs. */
  actor: ActorDoc | undefined;
  results: readonly { faces: number; result: number }[];
}

/** One roll for each kind of die, since two terms would need an operator between them. */
export function rollsShowing(results: Throw["results"]): ReturnType<typeof Roll.fromTerms>[] {
  return [...groupBy(results, ({ faces }) => faces)].map(([faces, dice]) => {
    const results = dice.map(({ result }) => ({ result, active: true }));
    return Roll.fromTerms([new foundry.dice.terms.Die({ number: dice.length, faces, results })]);
  });
}

/** Shows a message's dice in 3D on this client alone, `after` those before them. Throws that find no room are left out. */
export function throwDice(message: MessageDoc, throws: readonly Throw[], after?: Promise<void>): void {
  const dice3d = diceSoNice();
  if (!dice3d) return;
  const before = diceInTheAir;
  const fitting = throws.filter(({ results }) => {
    const fits = diceInTheAir === 0 || diceInTheAir + results.length <= MOST_DICE;
    if (fits) diceInTheAir += results.length;
    return fits;
  });
  const count = diceInTheAir - before;
  if (count === 0) return;
  const show = async ({ user, actor, results }: Throw): Promise<unknown> => {
    const speaker = { actor: actor?.id, token: actor?.token?.id, scene: actor?.token?.parent?.id };
    return Promise.all(
      rollsShowing(results).map((each) => dice3d.showForRoll(each, user, false, null, false, null, speaker)),
    );
  };
  const stopped = Promise.resolve(after).then(() => orTimeOut(Promise.all(fitting.map(show))));
  lastThrow = holdUntil(
    message,
    stopped.then(() => (diceInTheAir -= count)),
  );
}

/** Resolves when the dice last given to `throwDice` stop. Undefined when they have. */
export function lastThrowAnimation(): Promise<void> | undefined {
  return lastThrow;
}

/** Resolves when the message's 3D dice stop. Undefined when none are on screen. */
export function diceAnimation(message: MessageDoc | undefined): Promise<void> | undefined {
  return message && tumbling.get(message);
}
