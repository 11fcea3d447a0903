import { groupBy } from "../rules/values/group-by.ts";
import { type ActorDoc, type MessageDoc, type UserDoc, valueAt } from "./documents.ts";
import { pause } from "./pause.ts";

// 3D dice, where the Dice So Nice module is active.

const LONGEST_ANIMATION_MS = 4000;

/** More 3D dice than this at one time would bury the table. */
const MOST_DICE = 12;

let diceInTheAir = 0;
let lastThrow: Promise<void> | undefined;

const animations = new WeakMap<MessageDoc, Promise<void>>();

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

/** Dice So Nice does not always report back. */
function orTimeOut(animation: Promise<unknown>): Promise<unknown> {
  return Promise.race([animation.catch(() => undefined), pause(LONGEST_ANIMATION_MS)]);
}

/** Records that a message's dice are animating until `stopped` resolves. */
function trackAnimation(message: MessageDoc, stopped: Promise<unknown>): Promise<void> {
  const animation: Promise<void> = stopped.then(() => {
    if (animations.get(message) === animation) animations.delete(message);
    if (lastThrow === animation) lastThrow = undefined;
  });
  animations.set(message, animation);
  return animation;
}

/** Waits for a new message's 3D dice to stop, if it has any. */
export function watchDice(message: MessageDoc): void {
  const dice3d = diceSoNice();
  const { id } = message;
  if (!dice3d || !id || !message.isRoll) return;
  // Dice So Nice learns of the message from the same hook as we do, perhaps after us. Dice that it skips it never reports.
  const wait = (): unknown => valueAt(message, "_dice3danimating") && dice3d.waitFor3DAnimationByMessageID(id);
  void trackAnimation(message, orTimeOut(Promise.resolve().then(wait)));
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
  lastThrow = trackAnimation(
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
  return message && animations.get(message);
}
