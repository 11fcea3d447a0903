import { notify } from "../../foundry/notify.ts";
import { text } from "../../rules/values/text.ts";

// Whether this tab's copy of the world can be trusted.

const BEAT_MS = 500;
/** Just under the time in which another tab takes over. */
const ASLEEP_MS = 1100;
const LOST_MS = 20_000;

let lastBeat = Infinity;
let hasSlept = false;
let waking: Promise<unknown> | undefined;
let unanswered = 0;
let underWay = 0;

/** This tab may no longer write. The next writer carries on from what is stored. */
export class Replaced extends Error {}

function beat(): void {
  hasSlept ||= Date.now() - lastBeat > ASLEEP_MS;
  lastBeat = Date.now();
}

export function watchForSleep(): void {
  beat();
  setInterval(beat, BEAT_MS);
}

/** A tab that slept may be about to hear that it was replaced. The server's answer comes after all that it missed. */
export async function awake(): Promise<void> {
  beat();
  if (hasSlept) waking = withServerTimeout(game.time.sync()).finally(() => (waking = undefined));
  hasSlept = false;
  await waking;
}

/** Foundry changes its copy when the server answers, so a tab that lacks an answer may be wrong about the world. */
export function isOutOfDate(): boolean {
  return unanswered > 0;
}

export function isWriting(): boolean {
  return underWay > 0;
}

/** Waits for the server. When no answer comes, the GM is told, and this tab is out of date until one does. */
export function withServerTimeout<T>(call: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let isLate = false;
    underWay++;
    const timer = setTimeout(() => {
      isLate = true;
      if (unanswered++ === 0) notify(text("noGM.lost"), "error", { permanent: true });
      reject(new Replaced());
    }, LOST_MS);
    void call.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      underWay--;
      if (isLate) unanswered--;
    });
  });
}
