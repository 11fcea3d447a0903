import { Refusal } from "../rules/values/text.ts";
import type { ActorDoc, UserDoc } from "./documents.ts";

/** A world may deny this to its assistant GMs. */
export function maySaveSettings(user: UserDoc = game.user): boolean {
  return user.can("SETTINGS_MODIFY");
}

export function requireGM(sender: UserDoc): void {
  if (!sender.isGM) throw new Refusal("refusal.gmOnly");
}

export function requireOwner(sender: UserDoc, actor: ActorDoc | null | undefined): void {
  if (!sender.isGM && !actor?.testUserPermission(sender, "OWNER")) throw new Refusal("refusal.notOwner");
}
