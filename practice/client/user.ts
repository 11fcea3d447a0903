import { isGM, maySaveSettings } from "../shared/ownership.ts";
import type { Actor } from "./actor.ts";
import type { Token } from "./canvas.ts";
import { Document } from "./document.ts";
import { notModelled } from "./strict.ts";

export class User extends Document {
  declare readonly role: number;
  declare readonly color: string;
  readonly targets = new Set<Token>();

  get isGM(): boolean {
    return isGM(this.client.store, this.id);
  }

  get isSelf(): boolean {
    return this === this.client.user;
  }

  get active(): boolean {
    return this.client.online.has(this.id);
  }

  get isActiveGM(): boolean {
    return this === this.client.activeGM;
  }

  can(permission: string): boolean {
    if (permission !== "SETTINGS_MODIFY") notModelled(`the permission ${permission}`);
    return maySaveSettings(this.client.store, this.id);
  }

  get character(): Actor | null {
    return this.client.actors.get(this._source.character) ?? null;
  }
}
