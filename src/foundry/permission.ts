import { Refusal } from "../rules/text.ts";
import type { ActorDoc, UserDoc } from "./documents.ts";

export function requireGM(sender: UserDoc): void {
  if (!sender.isGM) throw new Refusal("refusal.gmOnly");
}

export function requireOwner(sender: UserDoc, actor: ActorDoc | null | undefined): void {
  if (!sender.isGM && !actor?.testUserPermission(sender, "OWNER")) throw new Refusal("refusal.notOwner");
}
