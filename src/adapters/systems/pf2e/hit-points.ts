import { type ActorDoc, type MessageDoc, nameOf, type TokenDoc } from "../../../foundry/documents.ts";
import { hasFlag, MODULE } from "../../../foundry/flags.ts";
import { listen } from "../../../foundry/hooks.ts";
import { pause } from "../../../foundry/pause.ts";
import { Refusal } from "../../../rules/values/text.ts";
import type { HitPoints } from "../../adapter.ts";
import { at, listAt, numberAt } from "../../reading/sheet.ts";

/** How long an update may take before it counts as cancelled. */
const UPDATE_MS = 10_000;

type SystemActor = ActorDoc & {
  applyDamage: (damage: { damage: number; token: TokenDoc; final: true; rollOptions: Set<string> }) => Promise<unknown>;
  undoDamage: (applied: { updates: { path: string; value: number }[]; shield: null; persistent: [] }) => Promise<void>;
};

const hitPointsOf = (actor: ActorDoc): number => numberAt(actor, "system.attributes.hp.value") ?? 0;

/** The uuids of actors that the module's damage brought to 0. Revert may lift them above 0 before that is taken back. */
const felled = new Set<string>();

/** pf2e marks an NPC dead at 0 hit points, and its own undo leaves that mark. */
async function revive(actor: ActorDoc): Promise<void> {
  const dead = actor.effects.find(({ statuses }) => statuses.has("dead"));
  if (at(actor, "type") === "npc" && dead && !hasFlag(dead, "causes")) await dead.delete();
}

export const hitPoints: HitPoints = {
  async change(actor, by) {
    const tokens = actor.token ? [actor.token] : actor.getDependentTokens({ linked: true });
    const token = tokens.find(({ parent }) => parent?.active) ?? tokens[0];
    if (!token) throw new Refusal("refusal.needsToken", { name: nameOf(actor) });
    // The card is the record. The system's message would be public, and its Revert would undo the same points twice.
    const isOthers = (message: MessageDoc): boolean => !listAt(message, "flags.pf2e.context.options").includes(MODULE);
    const stop = listen(["preCreateChatMessage"], isOthers);
    try {
      await (actor as SystemActor).applyDamage({ damage: -by, token, final: true, rollOptions: new Set([MODULE]) });
    } finally {
      stop();
    }
    if (hitPointsOf(actor) === 0) felled.add(actor.uuid);
    else felled.delete(actor.uuid);
  },

  async restore(actor, changes) {
    if (changes.length === 0) return;
    const wasDown = hitPointsOf(actor) === 0;
    // `undoDamage` does not wait for its own update.
    let resolve: (() => void) | undefined;
    const updated = new Promise<void>((done) => (resolve = done));
    const stop = listen(["updateActor"], ({ uuid }: ActorDoc, _changed: object, options: object) => {
      if (uuid === actor.uuid && "damageUndo" in options) resolve?.();
    });
    try {
      const updates = changes.map(({ path, by }) => ({ path, value: -by }));
      await (actor as SystemActor).undoDamage({ updates, shield: null, persistent: [] });
      await Promise.race([updated, pause(UPDATE_MS)]);
    } finally {
      stop();
    }
    const wasFelled = felled.delete(actor.uuid);
    if ((wasDown || wasFelled) && hitPointsOf(actor) > 0) await revive(actor);
  },
};
