import { notifyError } from "../../foundry/notify.ts";
import { Refusal } from "../../rules/values/text.ts";
import { withServerTimeout, awake, Replaced } from "./connection.ts";
import { currentTerm, isWriter, notifyUnlessReplaced, startElection } from "./election.ts";

const RETRY_MS = 3000;
const RETRIES = 3;

let retries = 0;
let writes = 0;
let queue: Promise<unknown> = Promise.resolve();
let catchUp: () => Promise<void>;
/** The job that is running. `isWanted` says if its asker still waits, and is dropped at the job's first write. */
let running: { term: number; isWanted: (() => boolean) | undefined } = { term: 0, isWanted: undefined };

async function requireWriter(): Promise<void> {
  await awake();
  if (!isWriter() || running.term !== currentTerm()) throw new Replaced();
  if (running.isWanted?.() === false) throw new Refusal("noGM.silent");
}

/** Makes one write of the running job, if this tab is still the writer. */
export async function guardedWrite(write: () => Promise<unknown>): Promise<void> {
  await requireWriter();
  running.isWanted = undefined;
  writes++;
  await withServerTimeout(write());
}

/** Runs a part of a job, and tells whether it wrote anything. */
export async function writesAnything(job: () => Promise<void>): Promise<boolean> {
  const before = writes;
  await job();
  return writes > before;
}

function retryLater(): void {
  if (retries++ < RETRIES) setTimeout(() => runAsWriter(catchUp), RETRY_MS);
}

/** Runs a job after all earlier ones. When a write fails, whatever it left unfinished is tried again a few times. */
export function enqueue<T>(job: () => Promise<T>, isWanted?: () => boolean): Promise<T> {
  const done = queue.then(async () => {
    running = { term: currentTerm(), isWanted };
    await requireWriter();
    if (job !== catchUp) retries = 0;
    return job();
  });
  queue = done.catch((error: unknown) => {
    if (!(error instanceof Refusal)) retryLater();
  });
  return done;
}

/** Queues a job that nobody waits for, in the writer's tab only. */
export function runAsWriter(job: () => Promise<void>): void {
  if (isWriter()) enqueue(job).catch(notifyUnlessReplaced);
}

/** Runs a part of a job. If it fails, the GM is notified and the request that began the job still succeeds. */
export async function withoutFailingRequest(job: () => Promise<unknown>): Promise<void> {
  try {
    await job();
  } catch (error) {
    if (error instanceof Replaced) throw error;
    notifyError(error);
    if (!(error instanceof Refusal)) retryLater();
  }
}

/** Joins the election. `onTakingOver` runs whenever this tab becomes the writer, and after a failed write. */
export function startWriter(onTakingOver: () => Promise<void>): void {
  catchUp = onTakingOver;
  startElection(() => runAsWriter(catchUp));
}
