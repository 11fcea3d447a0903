import type { Drawing } from "./drawing.ts";
import { HUMAN } from "./human.ts";

export const DRAWINGS: Record<string, Drawing> = { human: HUMAN };
