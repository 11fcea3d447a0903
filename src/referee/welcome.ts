import { idFor } from "../foundry/chat.ts";
import { setting } from "../foundry/settings.ts";
import { postNotice } from "./writer/messages.ts";
import { writeSetting } from "./writer/writes.ts";

/** Greets a new world, once. */
export async function welcome(): Promise<void> {
  if (setting("welcomed")) return;
  await postNotice(idFor("welcome"), { kind: "welcome" });
  await writeSetting("welcomed", true);
}
