import type { HitLocationsApi } from "./api-types.ts";
import { targetedTokens } from "./foundry/battlefield.ts";
import { findToken, requireActor } from "./foundry/documents.ts";
import { localize } from "./foundry/language.ts";
import { requireGM } from "./foundry/permission.ts";
import { isAdapterLoaded, registerHost, whenAdapterLoaded } from "./adapters/current.ts";
import type { SystemAdapter } from "./adapters/adapter.ts";
import { ask, askToAttack, askToHeal, askToHurt } from "./referee/ask.ts";
import { HealOrder, HurtOrder } from "./referee/card/reading/read-hurt.ts";
import { Declaration } from "./referee/card/stored/attack-flag.ts";
import { woundsOf } from "./referee/read.ts";
import { equestria, fuzion, starFrontiers } from "./rules/index.ts";
import { RULESETS } from "./rules/rulesets.ts";
import { checkInput } from "./rules/values/input.ts";
import { Refusal } from "./rules/values/text.ts";
import { clearConditions, GM_COMMANDS, WINDOWS } from "./ui/commands.ts";
import { observes } from "./ui/secrets.ts";
import * as v from "valibot";

/** A refusal as an ordinary error with a translated message, for a macro's author. */
function plain(error: unknown): unknown {
  return error instanceof Refusal ? new Error(localize(error.text), { cause: error }) : error;
}

/** Makes a command wait for the adapter, and reject with ordinary errors. */
function forMacros<A extends unknown[], R>(command: (...args: A) => Promise<R>): (...args: A) => Promise<R> {
  return async (...args) => {
    if (!isAdapterLoaded()) await new Promise<void>(whenAdapterLoaded);
    try {
      return await command(...args);
    } catch (error) {
      throw plain(error);
    }
  };
}

export const api: HitLocationsApi = {
  rules: { equestria, fuzion, starFrontiers },
  attack: forMacros((attacks) => {
    const targets = targetedTokens().map(({ uuid }) => uuid);
    return askToAttack([attacks].flat().map((attack) => checkInput("attack", Declaration, { targets, ...attack })));
  }),
  hurt: forMacros((hurt) => {
    requireGM(game.user);
    return askToHurt(checkInput("hurt", HurtOrder, hurt));
  }),

  heal: forMacros((healing) => askToHeal(checkInput("heal", HealOrder, healing))),

  open: forMacros((window) =>
    WINDOWS[checkInput("open", v.picklist(["attack", "aim", "cover", "body", "hurt", "heal"]), window)](),
  ),
  wounds(uuid) {
    try {
      const actor = findToken(checkInput("wounds", v.string(), uuid))?.actor ?? requireActor(uuid);
      if (!observes(actor)) throw new Refusal("refusal.notObserver");
      return Object.fromEntries([...woundsOf(actor)].map(([part, { amount }]) => [part, amount]));
    } catch (error) {
      throw plain(error);
    }
  },
  applyWaiting: forMacros(() => ask({ action: "applyWaiting" })),
  aftermath: forMacros(GM_COMMANDS.aftermath),
  passTime: forMacros((seconds) => ask({ action: "passTime", seconds })),
  clearConditions: forMacros(clearConditions),
  selfCheck: forMacros(async () => (await import("./self-check/self-check.ts")).selfCheck()),
  registerHost(adapter) {
    checkInput(
      "registerHost",
      v.object({ id: v.string(), ruleset: v.optional(v.picklist(RULESETS.map(({ id }) => id))) }),
      adapter,
    );
    // Shared code carries attack values without knowing their ids.
    registerHost(adapter as unknown as SystemAdapter);
  },
  refusal: (reason) => new Refusal("refusal.byAdapter", { reason: checkInput("refusal", v.string(), reason) }),
};
