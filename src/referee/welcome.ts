import { idFor } from "../foundry/chat.ts";
import { BEHAVIOURS, knownBehaviours, setting } from "../foundry/settings.ts";
import { usableBehaviours } from "../hosts/current.ts";
import { postNotice } from "./writer/messages.ts";
import { writeSetting } from "./writer/writes.ts";

/** Greets a new world, and offers one that was played before the behaviours that are new to it. */
export async function welcome(): Promise<void> {
  if (!setting("welcomed")) {
    await postNotice(idFor("welcome"), { kind: "welcome" });
    await writeSetting("behaviours", { begunWith: BEHAVIOURS.map(({ id }) => id), offered: [] });
    await writeSetting("welcomed", true);
  }
  const { begunWith, offered } = knownBehaviours();
  const behaviours = usableBehaviours().filter((id) => !setting(id) && ![...begunWith, ...offered].includes(id));
  if (behaviours.length === 0) return;
  await postNotice(idFor("offer", ...behaviours), { kind: "offer", behaviours });
  await writeSetting("behaviours", { begunWith, offered: [...offered, ...behaviours] });
}
