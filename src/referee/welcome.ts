import { idFor } from "../foundry/chat.ts";
import { BEHAVIOURS, currentRuleset, knownBehaviours, optionKey, setting, usableOptions } from "../foundry/settings.ts";
import { usableBehaviours } from "../hosts/current.ts";
import { postNotice } from "./writer/messages.ts";
import { writeSetting } from "./writer/writes.ts";

/** Greets a new world, and offers one that was played before the behaviours that are new to it. */
export async function welcome(): Promise<void> {
  // An option that is for this game system alone is on the greeting, so only an older world is offered it.
  const ruleset = currentRuleset();
  const options = usableOptions(ruleset).flatMap((option) => (option.system ? optionKey(ruleset, option) : []));
  if (!setting("welcomed")) {
    await postNotice(idFor("welcome"), { kind: "welcome" });
    await writeSetting("behaviours", { begunWith: BEHAVIOURS.map(({ id }) => id), offered: options });
    await writeSetting("welcomed", true);
  }
  const { begunWith, offered } = knownBehaviours();
  const behaviours = [...usableBehaviours(), ...options].filter(
    (id) => !setting(id) && ![...begunWith, ...offered].includes(id),
  );
  if (behaviours.length === 0) return;
  await postNotice(idFor("offer", ...behaviours), { kind: "offer", behaviours });
  await writeSetting("behaviours", { begunWith, offered: [...offered, ...behaviours] });
}
