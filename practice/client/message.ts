import type { Data } from "../shared/data.ts";
import type { Actor } from "./actor.ts";
import { Token } from "./canvas.ts";
import type { Client } from "./client.ts";
import { Document } from "./document.ts";
import type { Roll } from "./roll.ts";
import type { TokenDocument } from "./scene.ts";
import { notModelled } from "./strict.ts";
import type { User } from "./user.ts";
import { type Audience, VERSIONS } from "./versions.ts";

export interface Speaker {
  scene: string | null;
  token: string | null;
  actor: string | null;
  alias?: string;
}

export function addressedTo(client: Client, audience: Audience): { whisper: string[]; blind: boolean } {
  const gms = client.users.filter((user) => user.isGM).map((user) => user.id);
  return {
    whisper: { public: [], gm: gms, blind: gms, self: [client.user.id] }[audience],
    blind: audience === "blind",
  };
}

export function audienceOf(
  client: Client,
  mode: unknown = client.settings.get("core", client.version.modeKey),
): Audience {
  return client.version.modes[String(mode)] ?? notModelled(`the ${client.version.modeKey} "${String(mode)}"`);
}

/** Fills in a new message as Foundry does before it fires preCreateChatMessage. */
export function newMessage(client: Client, data: Data, options: Data): Data {
  const { modeKey, generation } = client.version;
  for (const other of Object.values(VERSIONS)) {
    if (other.modeKey !== modeKey && other.modeKey in options) notModelled(`${other.modeKey} on v${generation}`);
  }
  const rolls = ((data.rolls ?? []) as unknown[]).map((roll) =>
    typeof roll === "string" ? roll : JSON.stringify(roll),
  );
  if (rolls.some((roll) => !(JSON.parse(roll) as Data).evaluated))
    throw new Error("A message's rolls must be evaluated.");
  return {
    author: client.user.id,
    timestamp: client.connection.timers.now(),
    ...data,
    ...(rolls.length && options[modeKey] ? addressedTo(client, audienceOf(client, options[modeKey])) : {}),
    rolls,
  };
}

export class ChatMessage extends Document {
  declare readonly content: string;
  declare readonly flavor: string;
  declare readonly speaker: Speaker;
  declare readonly whisper: string[];
  declare readonly blind: boolean;
  declare readonly timestamp: number;

  static getSpeaker(who: { actor?: Actor | null; token?: Token | TokenDocument | null; alias?: string } = {}): Speaker {
    const { canvas, user } = this.client;
    const unnamed = !who.actor && !who.token;
    const actor = who.actor ?? (unnamed && !canvas.tokens.controlled.length ? user.character : null);
    const placed = (actor ? actor.getActiveTokens() : canvas.tokens.controlled) as Token[];
    const given = who.token ?? actor?.token ?? placed.find((token) => token.controlled) ?? placed[0];
    const token = given instanceof Token ? given.document : given;
    return {
      scene: token?.parent.id ?? canvas.scene?.id ?? null,
      token: token?.id ?? null,
      actor: token?.actorId ?? actor?.id ?? null,
      alias: who.alias ?? actor?.name ?? token?.name ?? user.name,
    };
  }

  static getWhisperRecipients(name: string): User[] {
    return this.client.users.filter((user) => (name.toUpperCase() === "GM" ? user.isGM : user.name === name));
  }

  get author(): User | null {
    return this.client.users.get(this._source.author) ?? null;
  }

  get isAuthor(): boolean {
    return this.author === this.client.user;
  }

  get alias(): string {
    return this.speaker.alias ?? this.speakerActor?.name ?? this.author?.name ?? "";
  }

  get speakerActor(): Actor | null {
    const { scene, token, actor } = this.speaker;
    return this.client.scenes.get(scene)?.tokens.get(token)?.actor ?? this.client.actors.get(actor) ?? null;
  }

  get rolls(): Roll[] {
    return (this._source.rolls as string[]).map((json) => this.client.Roll.fromJSON(json));
  }

  get isRoll(): boolean {
    return (this._source.rolls as string[]).length > 0;
  }

  /** A whispered roll still shows everyone a placeholder. */
  get visible(): boolean {
    return this.#addressed || this.isRoll || this.isAuthor;
  }

  /** `blind` hides only rolls: the author of a blind message without rolls can read it. */
  get isContentVisible(): boolean {
    return this.#addressed || (this.isAuthor && !(this.blind && this.isRoll));
  }

  get #addressed(): boolean {
    return !this.whisper.length || this.whisper.includes(this.client.user.id);
  }
}
