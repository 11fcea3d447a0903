import type { Actor, Item } from "../../client/actor.ts";
import type { Client } from "../../client/client.ts";
import type { ChatMessage } from "../../client/message.ts";
import type { Roll } from "../../client/roll.ts";
import { type Data, getProperty } from "../../shared/data.ts";
import { number } from "../play.ts";
import { ACTIVITY_ID, activityOf } from "./cast.ts";
import type { Damage } from "./damage.ts";
import type { Release } from "./release.ts";

export type MessageKind = "usage" | "attack" | "damage" | "healing";

/** What a message says of itself, in the place where this release keeps it. */
export function describe(client: Client, release: Release, kind: MessageKind, item: Item): Data {
  const { type } = activityOf(item);
  const activity = { type, id: ACTIVITY_ID, uuid: `${item.uuid}.Activity.${ACTIVITY_ID}` };
  const source = { type: item.type, id: item.id, uuid: item.uuid };
  const onSave = kind === "damage" && type === "save" ? "half" : undefined;
  const targets = [...client.user.targets].flatMap(({ name, actor, document }) =>
    actor ? { name, ac: number(actor, "attributes.ac.value"), actor: actor.uuid, token: document.uuid } : [],
  );
  if (release.hasTypedMessages)
    return { type: kind, system: { activity, item: { ...source, name: item.name }, targets, onSave } };
  const roll = kind === "usage" ? {} : { messageType: "roll", roll: { type: kind, damageOnSave: onSave } };
  const named = targets.map(({ name, ac, actor }) => ({ name, ac, uuid: actor }));
  return { flags: { dnd5e: { ...roll, activity, item: source, targets: named } } };
}

function detail(message: ChatMessage, path: string): unknown {
  return getProperty(message, `system.${path}`) ?? getProperty(message, `flags.dnd5e.${path}`);
}

export function kindOf(message: ChatMessage): unknown {
  return getProperty(message, "flags.dnd5e.roll.type") ?? message._source.type;
}

export function itemOf(message: ChatMessage): Item | undefined {
  return message.speakerActor?.items.get(detail(message, "item.id"));
}

/** Whoever was targeted at the roll, hit or not. */
export function targetsOf({ database }: Client, message: ChatMessage): { name: string; actor: Actor }[] {
  const targets = (detail(message, "targets") ?? []) as { name: string; actor?: string; uuid?: string }[];
  return targets.flatMap(({ name, actor, uuid }) => {
    const found = database.find(actor ?? uuid ?? "") as Actor | undefined;
    return found ? { name, actor: found } : [];
  });
}

export function damagesOf(rolls: Roll[]): Damage[] {
  return rolls.map(({ total = 0, options }) => ({ value: Math.max(0, total), type: options.type as string }));
}

export function addMessageMethods(client: Client): void {
  Object.assign(client.database.classes.ChatMessage.prototype, {
    getAssociatedActor(this: ChatMessage) {
      return this.speakerActor ?? undefined;
    },
    getAssociatedItem(this: ChatMessage) {
      return itemOf(this);
    },
    getAssociatedActivity(this: ChatMessage) {
      const item = itemOf(this);
      return item && activityOf(item);
    },
  });
}
