import * as v from "valibot";
import type { ActorDoc } from "../foundry/documents.ts";
import { readFlag } from "../foundry/flags.ts";
import { defaultPlanKey, optionsOf, ownPlans, setting } from "../foundry/settings.ts";
import { type BodyPlan, findPart, hasAnatomy, isOwnPlan, planForRace, planName } from "../rules/body/body-plan.ts";
import type { Values } from "../rules/values/field.ts";
import { type Hand, HANDS, type Ruleset } from "../rules/ruleset.ts";
import { type Text, text } from "../rules/values/text.ts";
import { adapter } from "./current.ts";

/** What the GM chose for one actor. An empty string leaves it to the sheet or the world. */
const Body = v.object({
  hand: v.optional(v.picklist(["", ...HANDS])),
  plans: v.optional(v.record(v.string(), v.string()), {}),
  options: v.optional(v.record(v.string(), v.picklist(["", "on", "off"])), {}),
});

export function bodyOf(actor: ActorDoc): v.InferOutput<typeof Body> {
  return readFlag(actor, "body", Body) ?? { plans: {}, options: {} };
}

export function handOf(actor: ActorDoc): Hand {
  const { hand = "" } = bodyOf(actor);
  return hand === "" ? (adapter().hand?.(actor) ?? "right") : hand;
}

function systemPlans({ id }: Ruleset): BodyPlan[] {
  return adapter().plans?.filter(({ ruleset }) => ruleset === id) ?? [];
}

/** The game system's plans, and then the ruleset's. */
export function builtInPlans(ruleset: Ruleset): BodyPlan[] {
  return [...systemPlans(ruleset), ...ruleset.plans];
}

export function plansOf(ruleset: Ruleset): BodyPlan[] {
  return [...builtInPlans(ruleset), ...ownPlans().filter((plan) => plan.ruleset === ruleset.id)];
}

/** A plan as the ruleset's options change it. */
export function fitted(ruleset: Ruleset, plan: BodyPlan, options: Values = optionsOf(ruleset)): BodyPlan {
  return ruleset.body.fitPlan(plan, options);
}

/** The game system's bodies. A GM's own plan that claims all the types of one, as a copy of it does, takes its place. */
function bodiesByType(ruleset: Ruleset, plans: readonly BodyPlan[]): BodyPlan[] {
  return systemPlans(ruleset).map(
    (body) =>
      plans.find((plan) => body.races.length > 0 && body.races.every((type) => plan.races.includes(type))) ?? body,
  );
}

/** Tells a copy of a body from a plan that a GM wrote for the same races. */
function hasPartsOf(plan: BodyPlan, body: BodyPlan): boolean {
  return body.parts.every(({ id }) => findPart(plan, id));
}

/**
 * An actor's body plan: the GM's choice, or else the sheet's own body, its race's or its type's. `doubt` says why a
 * fallback was used.
 */
export function planOf(ruleset: Ruleset, actor: ActorDoc | undefined): { plan: BodyPlan; doubt?: Text } {
  // A GM's own plan wins a race that a built-in one also claims.
  const plans = plansOf(ruleset).toReversed();
  const usualId = setting(defaultPlanKey(ruleset));
  const bodies = bodiesByType(ruleset, plans.filter(isOwnPlan));
  const ofSystem = bodies[systemPlans(ruleset).findIndex(hasAnatomy)];
  const usual = plans.find(({ id }) => id === usualId) ?? ofSystem ?? ruleset.plans[0];
  if (!actor) return { plan: fitted(ruleset, usual) };

  const chosen = bodyOf(actor).plans[ruleset.id];
  const race = adapter().race?.(actor)?.trim();
  const own = plans.find(({ id }) => id === chosen);
  const words = race ?? adapter().kind?.(actor) ?? (ruleset.body.anatomy === "examples" ? actor.name : "");
  const types = adapter().creatureTypes?.(actor) ?? [];
  // The system's bodies and their copies go by type alone, so that a dragon cultist is no dragon.
  const typed = systemPlans(ruleset).flatMap((body, index) => {
    const inPlace = bodies[index];
    return inPlace && hasPartsOf(inPlace, body) ? [body, inPlace] : body;
  });
  const byRace = planForRace(
    plans.filter((plan) => !typed.includes(plan)),
    [words, ...types].join(" "),
  );
  // Any other default that the GM has chosen replaces all the built-in bodies.
  const inUse = typed.includes(usual) || usual === ofSystem ? bodies : bodies.filter(isOwnPlan);
  const byType = inUse.find(({ races }) => races.some((type) => types.includes(type)));
  const onSheet = byRace && isOwnPlan(byRace) ? undefined : adapter().plan?.(actor);
  const found = own ?? (onSheet?.ruleset === ruleset.id ? onSheet : byRace) ?? byType;
  const plan = fitted(ruleset, found ?? usual);
  const data = { actor: actor.name, plan: planName(plan) };
  if (chosen && !own) return { plan, doubt: text("doubt.deletedPlan", data) };
  // A plan that claims no race is meant for all of them.
  if (race && !found && ruleset.plans.length > 1 && usual.races.length > 0)
    return { plan, doubt: text("doubt.race", { ...data, race }) };
  return { plan };
}

/** The world's options, as the GM overruled them for this victim. Such a choice is also given as `<id>ForActor`. */
export function optionsFor(ruleset: Ruleset, actor: ActorDoc | null | undefined, options: Values): Values {
  const switches = ruleset.options.filter(({ perActor }) => perActor);
  const chosen = actor && switches.length > 0 ? bodyOf(actor).options : {};
  const overruled = switches.flatMap(({ id }) =>
    chosen[id] ? [id, `${id}ForActor`].map((key) => [key, chosen[id] === "on"] as const) : [],
  );
  return { ...options, ...Object.fromEntries(overruled) };
}
