import { playersOnline } from "../../foundry/chat.ts";
import { type ActorDoc, findActor, nameOf } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { currentRuleset } from "../../foundry/settings.ts";
import { planOf } from "../../adapters/body.ts";
import {
  actorsWithConditions,
  hasBadlyHurtParts,
  healthOf,
  isAftermath,
  type LastingRoll,
  stateOf,
  actorsHitOn,
  waitText,
  woundsOf,
} from "../../referee/read.ts";
import { harmOf } from "../../rules/conditions/state.ts";
import { ifKnown } from "../../rules/values/field.ts";
import { secondsIn } from "../../rules/damage/injury.ts";
import { text } from "../../rules/values/text.ts";
import { conditionRows, lastingLines } from "../conditions.ts";
import { button } from "../controls/control.ts";
import { bodyPicker } from "../diagram/body-picker.ts";
import { healthView } from "../diagram/wound-marks.ts";
import { observes } from "../secrets.ts";
import type { NoticeGroup, NoticeView } from "./notice-types.ts";

const STRETCHES = { turn: [1, "turns"], tenMinutes: [10, "minutes"], hour: [1, "hours"], day: [24, "hours"] } as const;

function isHurt(actor: ActorDoc): boolean {
  const health = healthOf(actor, planOf(currentRuleset(), actor).plan);
  return (health !== undefined && health.now < health.max) || woundsOf(actor).size > 0;
}

/** The players' characters, hurt or not, and then the others who are hurt and alive. A player sees their own. */
function onTheBoard(): ActorDoc[] {
  const characters = game.users.contents.flatMap(({ character, isGM }) => (isGM ? [] : (character ?? [])));
  const struck = game.scenes.active ? actorsHitOn(game.scenes.active) : [];
  const others = [...actorsWithConditions(), ...struck].filter((actor) => {
    const state = stateOf(actor);
    return (actor.hasPlayerOwner || !state.isDead) && (harmOf(state).length > 0 || ifKnown(() => isHurt(actor)));
  });
  return [...new Set([...characters, ...others])].filter(({ isOwner }) => isOwner);
}

function patient(id: string, actor: ActorDoc): NoticeGroup {
  const { plan } = planOf(currentRuleset(), actor);
  const state = stateOf(actor);
  const harm = harmOf(state);
  const roll = button(text("notice.aftermath.rollOwn"), { action: "rollLasting", card: id, actor: actor.uuid });
  return {
    name: nameOf(actor),
    figure: { ...bodyPicker(plan, () => ({ tone: "open" }), actor), badges: [] },
    health: healthView(actor, plan),
    patient: isHurt(actor) && actor.uuid,
    conditions: conditionRows(actor, harm),
    facts: hasBadlyHurtParts(actor) ? [localize(waitText({ players: playersOnline(actor), act: "lasting" }))] : [],
    lines: state.isDead ? [] : lastingLines(actor),
    buttons: !game.user.isGM && hasBadlyHurtParts(actor) ? [roll] : [],
  };
}

/** The party's board after a fight. Only the latest follows the actors. */
export function boardView(id: string, rolls: LastingRoll[]): NoticeView {
  const rolled = rolls
    .filter(({ actor }) => observes(findActor(actor)))
    .map(({ name, part, roll, lasts }) =>
      text(lasts ? "notice.aftermath.lasts" : "notice.aftermath.mends", { name, part, roll }),
    );
  if (game.messages.contents.findLast(isAftermath)?.id !== id)
    return { lines: [...rolled, text("notice.aftermath.old")].map(localize) };

  const actors = onTheBoard();
  const stretches = Object.entries(STRETCHES).map(([name, [count, unit]]) => {
    const isRound = unit === "turns" && currentRuleset().turnUnit === "rounds";
    const label = isRound ? text("stretch.round") : text(`stretch.${name}`);
    return button(label, { action: "passTime", seconds: count * secondsIn(unit, currentRuleset()) });
  });
  return {
    watch: ["conditions", "users", ...actors.map(({ uuid }) => uuid)],
    lines: [...(actors.length > 0 ? [] : [text("notice.aftermath.nobody")]), ...rolled].map(localize),
    groups: actors.map((actor) => ifKnown(() => patient(id, actor)) ?? { name: nameOf(actor) }),
    ...(game.user.isGM && {
      buttons: actors.some(hasBadlyHurtParts) && [
        button(text("notice.aftermath.roll"), { action: "rollLasting", card: id }),
      ],
      stretches,
    }),
  };
}
