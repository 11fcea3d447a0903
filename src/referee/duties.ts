// The bulk of the writer's work. Only `import()` this file, so that no seat fetches it before it is needed.

export { answer } from "./answers.ts";
export { afterRevival } from "./care.ts";
export { hasBadlyHurtParts, rollLastingInjuries } from "./lasting-injury.ts";
export { catchUpOnAttacks, handle, reread, setStampState } from "./noticed.ts";
export { finishAll } from "./operation.ts";
export { remind, tick } from "./time.ts";
