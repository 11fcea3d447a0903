import { hasProperty } from "../shared/data.ts";
import type { Write } from "../shared/protocol.ts";

export type SeatWrite = Write & { seat: string; user: string };

/** Every given field must match. `touches` is a data path that the write sets, or a setting's key. */
export interface Pattern {
  seat?: string;
  user?: string;
  action?: Write["action"];
  type?: Write["type"];
  touches?: string;
}

export interface Fault {
  /** "fail" refuses the write and "hold" keeps it waiting. The others store it, and strike before its answer. */
  effect: "fail" | "hold" | "close" | "freeze" | "lose";
  pattern: Pattern | ((write: SeatWrite) => boolean);
  /** Matching writes to let through first. */
  skip: number;
  times: number;
}

function matches(pattern: Fault["pattern"], write: SeatWrite): boolean {
  if (typeof pattern === "function") return pattern(write);
  const { touches } = pattern;
  if (!(["seat", "user", "action", "type"] as const).every((key) => (pattern[key] ?? write[key]) === write[key])) {
    return false;
  }
  if (!touches) return true;
  return write.type === "Setting" ? write.key === touches : write.data.some((entry) => hasProperty(entry, touches));
}

/** Uses up the first fault that strikes this write. */
export function strike(faults: Fault[], write: SeatWrite): Fault["effect"] | undefined {
  for (const fault of faults) {
    if (fault.times < 1 || !matches(fault.pattern, write) || fault.skip-- > 0) continue;
    fault.times--;
    return fault.effect;
  }
  return undefined;
}
