import * as v from "valibot";
import { updateDocument } from "../../foundry/documents.ts";
import { flagPatch, peekFlag } from "../../foundry/flags.ts";
import { notifyError } from "../../foundry/notify.ts";
import { pause } from "../../foundry/pause.ts";
import { maySaveSettings } from "../../foundry/permission.ts";
import { saveSetting, setting } from "../../foundry/settings.ts";
import { emit, onPacket } from "../../foundry/socket.ts";
import { withServerTimeout, awake, isOutOfDate, isWriting, Replaced, watchForSleep } from "./connection.ts";

// Chooses the writer: the one browser tab of the active GM that changes documents.

/** How long the writer's tab has to answer a ping, on top of three round trips, before another takes over. */
const ANSWER_MS = 1200;
const POLL_MS = 250;
const WATCH_MS = 4000;
const SLOWEST_ROUND_TRIP_MS = 5000;

const Writer = v.fallback(v.object({ user: v.string(), tab: v.string() }), { user: "", tab: "" });

let tab = "";
let isElected = false;
let terms = 0;
let claiming = false;
/** Milliseconds to the writer's tab and back, as last measured. */
let roundTrip = 0;
/** Whether the last tab to answer a ping had a write under way. */
let isOtherWriting = false;
let onPong: (() => void) | undefined;
let onBecomingWriter: () => void;

/**
 * The user and tab that last claimed to be the writer. The claim is a world setting, so that the next GM can find the
 * last writer's tab and wait for its writes. A GM who may not save settings uses a flag on their user.
 */
export function writerClaim(gm = game.user): v.InferOutput<typeof Writer> {
  return v.parse(Writer, maySaveSettings(gm) ? setting("writer") : peekFlag(gm, "writer", v.unknown()));
}

function saveClaim(): Promise<unknown> {
  const writer = { user: game.user.id, tab };
  return maySaveSettings()
    ? saveSetting("writer", writer)
    : updateDocument(game.user, flagPatch(game.user, { writer }));
}

/** One tab of the active GM writes every card and actor, so that nothing happens twice. */
export function isWriter(): boolean {
  return isElected && game.user.isActiveGM && writerClaim().tab === tab && !isOutOfDate();
}

/** Counts the times that this tab has become the writer. A job stops if the count changes while it runs. */
export function currentTerm(): number {
  return terms;
}

async function isAnswering(other: string): Promise<boolean> {
  const pong = new Promise<boolean>((resolve) => (onPong = (): void => resolve(true)));
  isOtherWriting = false;
  emit({ type: "ping", tab: other, asker: tab, sent: Date.now() });
  return (await Promise.race([pong, pause(ANSWER_MS + 3 * roundTrip)])) === true;
}

/** Makes this tab the writer, unless another tab of the same user is the writer and still answers. */
async function claim(): Promise<void> {
  await awake();
  const writer = writerClaim();
  if (writer.tab !== tab) {
    if (writer.user === game.user.id && ((await isAnswering(writer.tab)) || writerClaim().tab !== writer.tab)) return;
    const asked = Date.now();
    const claimed = withServerTimeout(saveClaim());
    void isAnswering(writer.tab);
    await claimed;
    // If a slow tab replaces this one, allow it the longest round trip until one has been measured.
    roundTrip = SLOWEST_ROUND_TRIP_MS;
    // Wait twice as long as our claim took, for a rival's claim or the last writer's last write to arrive. The extra
    // millisecond is for a claim that took less than the clock can show.
    await pause(2 * Math.min(Date.now() - asked + 1, SLOWEST_ROUND_TRIP_MS));
    // If the last writer's tab is still open, wait until it says that its writes have arrived.
    while (isOtherWriting) await Promise.all([isAnswering(writer.tab), pause(POLL_MS)]);
  }
  isElected = writerClaim().tab === tab && game.user.isActiveGM;
  terms++;
  onBecomingWriter();
}

/** Takes over when this user is the active GM and no other tab of theirs answers. */
export function elect(): void {
  if (isWriter() || claiming || !tab) return;
  isElected = false;
  if (!game.user.isActiveGM || isOutOfDate()) return;
  claiming = true;
  void claim()
    .catch(notifyUnlessReplaced)
    .finally(() => (claiming = false));
}

export function notifyUnlessReplaced(error: unknown): void {
  if (!(error instanceof Replaced)) notifyError(error);
}

export function startElection(onElected: () => void): void {
  tab = foundry.utils.randomID();
  onBecomingWriter = onElected;
  onPacket((packet, sender) => {
    if (packet.type === "ping" && packet.tab === tab && !isOutOfDate())
      emit({ ...packet, type: "pong", isWriting: isWriting() });
    if (packet.type !== "pong" || !sender.isGM || packet.asker !== tab) return;
    roundTrip = Math.min(Date.now() - packet.sent, SLOWEST_ROUND_TRIP_MS);
    isOtherWriting = packet.isWriting;
    onPong?.();
  });
  watchForSleep();
  setInterval(elect, WATCH_MS);
  elect();
}
