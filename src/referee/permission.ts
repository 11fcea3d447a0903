import type { Character, Player } from "../foundry/documents.ts";
import { Refusal } from "../rules/text.ts";

export function requireGM(sender: Player): void {
  if (!sender.isGM) throw new Refusal("refusal.gmOnly");
}

export function requireOwner(sender: Player, actor: Character | null | undefined): void {
  if (!sender.isGM && !actor?.testUserPermission(sender, "OWNER")) throw new Refusal("refusal.notOwner");
}
