// The bulk of the writer's work. Only `import()` this file, so that no seat fetches it before it is needed.

export { answer } from "./answers.ts";
export { afterRevival } from "./care.ts";
export { catchUp } from "./catch-up.ts";
export { hasBadlyHurtParts, rollLastingInjuries } from "./lasting-injury.ts";
export { handle, reread, setStampState } from "./noticed.ts";
export { remind, tick } from "./time.ts";
