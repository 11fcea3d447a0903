import * as v from "valibot";
import { Text } from "../rules/values/text.ts";
import type { UserDoc } from "./documents.ts";
import { MODULE } from "./flags.ts";

const CHANNEL = `module.${MODULE}`;

const Packet = v.variant("type", [
  v.object({ type: v.literal("request"), id: v.string(), request: v.unknown(), until: v.optional(v.number()) }),
  v.object({ type: v.literal("pending"), id: v.string() }),
  v.object({ type: v.literal("reply"), id: v.string(), refusal: v.optional(Text), idle: v.optional(v.boolean()) }),
  v.object({ type: v.literal("ping"), tab: v.string(), asker: v.string(), sent: v.number() }),
  v.object({ type: v.literal("pong"), asker: v.string(), sent: v.number(), isWriting: v.boolean() }),
]);
export type Packet = v.InferOutput<typeof Packet>;

/** Reaches every other tab. */
export function emit(packet: Packet): void {
  game.socket.emit(CHANNEL, packet);
}

/** The sender is named by the server, so it cannot be forged. */
export function onPacket(listener: (packet: Packet, sender: UserDoc) => void): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: string) => {
    const sender = game.users.get(senderId);
    const packet = v.safeParse(Packet, data);
    if (sender && packet.success) listener(packet.output, sender);
  });
}
