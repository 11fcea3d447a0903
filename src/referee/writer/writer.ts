import * as v from "valibot";
import { notifyError } from "../../foundry/notify.ts";
import { pause } from "../../foundry/pause.ts";
import { saveSetting, setting } from "../../foundry/settings.ts";
import { emit, onPacket } from "../../foundry/socket.ts";
import { Refusal } from "../../rules/text.ts";

const ANSWER_MS = 1200;
const WATCH_MS = 4000;
const RETRY_MS = 3000;
const RETRIES = 3;

const Writer = v.fallback(v.object({ user: v.string(), tab: v.string() }), { user: "", tab: "" });

let tab = "";
let inOffice = false;
let claiming = false;
let pongs = 0;
let retries = 0;
let queue: Promise<unknown> = Promise.resolve();
let catchUp: () => Promise<void>;

const named = (): v.InferOutput<typeof Writer> => v.parse(Writer, setting("writer"));

/** One tab of the active GM writes every card and actor, so that nothing happens twice. */
export function isWriter(): boolean {
  return inOffice && game.user.isActiveGM && named().tab === tab;
}

/** Another tab took over, and carries on from what is stored. */
export class Replaced extends Error {}

export function requireWriter(): void {
  if (!isWriter()) throw new Replaced();
}

function retryLater(): void {
  if (retries++ < RETRIES) setTimeout(() => runAsWriter(catchUp), RETRY_MS);
}

/** Runs a job after all earlier ones. When a write fails, whatever it left unfinished is tried again a few times. */
export function enqueue<T>(job: () => Promise<T>): Promise<T> {
  const done = queue.then(async () => {
    requireWriter();
    if (job !== catchUp) retries = 0;
    return job();
  });
  queue = done.catch((error: unknown) => {
    if (!(error instanceof Refusal || error instanceof Replaced)) retryLater();
  });
  return done;
}

/** Queues a job that nobody waits for, in the writer's tab only. */
export function runAsWriter(job: () => Promise<void>): void {
  if (!isWriter()) return;
  enqueue(job).catch((error: unknown) => {
    if (!(error instanceof Replaced)) notifyError(error);
  });
}

async function isAnswering(other: string): Promise<boolean> {
  const before = pongs;
  emit({ type: "ping", tab: other });
  await pause(ANSWER_MS);
  return pongs > before || named().tab !== other;
}

async function claim(): Promise<void> {
  const writer = named();
  if (writer.tab !== tab) {
    if (writer.user === game.user.id && (await isAnswering(writer.tab))) return;
    const asked = Date.now();
    await saveSetting("writer", { user: game.user.id, tab });
    // A rival's claim, or the last writer's last write, may still be on its way, and may take longer than ours did.
    await pause(2 * (Date.now() - asked));
  }
  inOffice = named().tab === tab && game.user.isActiveGM;
  runAsWriter(catchUp);
}

/** Takes over when this user is the active GM and no other tab of theirs answers. */
export function elect(): void {
  if (isWriter() || claiming || !tab) return;
  inOffice = false;
  if (!game.user.isActiveGM) return;
  claiming = true;
  void claim()
    .catch(notifyError)
    .finally(() => (claiming = false));
}

/** `onTakingOver` finishes what the last writer left. */
export function startElection(onTakingOver: () => Promise<void>): void {
  tab = foundry.utils.randomID();
  catchUp = onTakingOver;
  onPacket((packet, sender) => {
    if (packet.type === "ping" && packet.tab === tab) emit({ type: "pong", tab });
    if (packet.type === "pong" && sender.isGM) pongs++;
  });
  setInterval(elect, WATCH_MS);
  elect();
}
