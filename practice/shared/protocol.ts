import type { Data } from "./data.ts";
import type { DocumentName, Source } from "./fields.ts";

/** A write to documents of one type under one parent. Deletions carry only ids. */
export interface DocumentWrite {
  action: "create" | "update" | "delete";
  type: DocumentName;
  parent: string | null;
  data: Source[];
  options: Data;
}

export interface SettingWrite {
  action: "update";
  type: "Setting";
  key: string;
  value: unknown;
  options: Data;
}

export type Write = DocumentWrite | SettingWrite;

export type Relayed = { kind: "socket"; channel: string; data: unknown } | { kind: "targets"; tokens: string[] };

export type ToHub = { kind: "write"; ticket: number; write: Write } | { kind: "sync"; ticket: number } | Relayed;

/** `ticket` is present only for the seat that asked. */
export type ToSeat =
  | { kind: "written"; ticket?: number; write: Write; userId: string }
  | { kind: "refused"; ticket: number; reason: string }
  | { kind: "synced"; ticket: number }
  | { kind: "presence"; userId: string; active: boolean }
  | (Relayed & { userId: string });

export interface Snapshot {
  /** By the uuid prefix that their documents share. Null marks an item that a token has deleted from its base actor. */
  collections: Record<string, Record<string, Source | null>>;
  settings: Data;
}

export interface Welcome extends Snapshot {
  userId: string;
  online: string[];
}

export interface Timers {
  setTimeout(callback: () => void, ms: number): unknown;
  now(): number;
}

/** One seat's line to the hub. Messages are JSON text, so no object is shared between frames. */
export interface Connection {
  welcome: string;
  /** The user's browser storage, which survives a reload. */
  storage: Map<string, string>;
  timers: Timers;
  send(message: string): void;
  listen(listener: (message: string) => void): void;
  /** Runs a timer's task now, or when the seat is no longer frozen. */
  whenAwake(task: () => void): void;
  rollDie(faces: number): number;
  randomID(length?: number): string;
  /** Keeps the table unsettled until the work is over. */
  track<T>(work: Promise<T>): Promise<T>;
}

/** Fixture ids are readable: `idOf("gm")` is "gm00000000000000". */
export function idOf(key: string): string {
  return key
    .replace(/[^a-z\d]/gi, "")
    .padEnd(16, "0")
    .slice(0, 16);
}
