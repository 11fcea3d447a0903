// The entry that `bundle.js` builds: the module itself, and the internals that tests reach as `tab.module`.
import "../../src/main.ts";

export { ask } from "../../src/referee/ask.ts";
export { localize as words } from "../../src/foundry/language.ts";
export { readAnyCard as readCard } from "../../src/referee/card/stored/card.ts";
export { readNotice } from "../../src/referee/card/stored/notice.ts";
export { readAttackFlag } from "../../src/referee/card/stored/attack-flag.ts";
export { causesOn, dormantOn } from "../../src/referee/creature/causes.ts";
export { Request } from "../../src/referee/writer/request.ts";
export { typedWeapon } from "../../src/adapters/weapons.ts";
export { bodyOf } from "../../src/adapters/body.ts";
export { typedNumbers } from "../../src/adapters/stats.ts";
export { logsOn } from "../../src/referee/health/sheet.ts";
export * from "../../src/foundry/settings.ts";
