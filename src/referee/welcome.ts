import { idFor } from "../foundry/chat.ts";
import { unsavedRuleset } from "../foundry/migrate/unsaved-ruleset.ts";
import { isSaved, setting } from "../foundry/settings.ts";
import { seemsToCountUp, watchesBars } from "../adapters/bar-drops.ts";
import { postNotice } from "./writer/messages.ts";
import { writeSetting } from "./writer/writes.ts";

/** Saves the ruleset that a world has played without saving it, so that it no longer depends on what is stored. */
export async function keepRuleset(): Promise<void> {
  const played = unsavedRuleset();
  if (played) await writeSetting("ruleset", played);
}

/** Greets a new world, once. */
export async function welcome(): Promise<void> {
  if (setting("welcomed")) return;
  if (watchesBars() && !isSaved("barCounts") && seemsToCountUp()) await writeSetting("barCounts", "up");
  await postNotice(idFor("welcome"), { kind: "welcome" });
  await writeSetting("welcomed", true);
}
