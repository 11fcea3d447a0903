import { type ActorDoc, findActor, findToken, type MessageDoc, nameOf } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { errorText } from "../../foundry/notify.ts";
import { BEHAVIOURS, currentRuleset, optionHint, optionKey, optionsOf, setting } from "../../foundry/settings.ts";
import { host } from "../../hosts/current.ts";
import { writesSheets } from "../../hosts/stats.ts";
import {
  afflicted,
  attacksIn,
  conditionHint,
  conditionIcon,
  harmOf,
  hasBadlyHurtParts,
  type Held,
  heldById,
  hindrances,
  isAftermath,
  isHealed,
  type LastingRoll,
  type Notice,
  noticeTitle,
  type Said,
  stampState,
  stateOf,
} from "../../referee/read.ts";
import { secondsIn } from "../../rules/injury.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { text, type Text, type TextKey } from "../../rules/text.ts";
import { type ConditionRow, conditionRows, lastingLines } from "../conditions.ts";
import { type Button, button, type Control, fieldControl, select } from "../controls/control.ts";

/** The part of a notice that is about one actor or one attack. */
interface NoticeGroup {
  name?: string;
  conditions?: ConditionRow[];
  lines?: string[];
  buttons?: Button[];
}

interface NoticeView {
  title?: string;
  lines: string[];
  controls?: Control[];
  groups?: NoticeGroup[] | undefined;
  buttons?: Button[] | false;
  /** The uuid of the actor for whom a button opens the Attack window. */
  attacker?: string | false | undefined;
  /** Buttons that pass time. */
  stretches?: Button[];
  /** The subjects of `refreshCards` for which the notice is drawn again. */
  watch?: string[];
}

const LINES_OF_AN_ATTACK = 20;
const STRETCHES = { turn: [1, "turns"], tenMinutes: [10, "minutes"], hour: [1, "hours"], day: [24, "hours"] } as const;

function welcome(): NoticeView {
  const ruleset = currentRuleset();
  const values = optionsOf(ruleset);
  const { readAttack, preset } = host();
  const support = readAttack
    ? "notice.welcome.attacks"
    : writesSheets(ruleset)
      ? "notice.welcome.sheets"
      : preset
        ? "notice.welcome.preset"
        : "notice.welcome.unknown";
  return {
    watch: ["settings"],
    lines: [text(support, { system: game.system.title }), text("notice.welcome.defaults")].map(localize),
    controls: [
      select(
        text("setting.ruleset.name"),
        { setting: "ruleset" },
        RULESETS.map(({ id }) => [id, text(`ruleset.${id}`)]),
        ruleset.id,
      ),
      ...ruleset.options
        .filter(({ firstRun }) => firstRun)
        .map((option) => ({
          ...fieldControl(option, values[option.id], { setting: optionKey(ruleset, option) }),
          hint: optionHint(option),
        })),
    ],
  };
}

/** The weapon, target and result of each roll of an attack that waits, or why it cannot be read. */
function waitingLines(message: MessageDoc): Text[] {
  try {
    return attacksIn(message).flatMap(({ weapon, rolls }) =>
      rolls.map(({ targets, roll, verdict }) => {
        const names = targets.flatMap((uuid) => findToken(uuid)?.name ?? []).join(", ");
        const outcome = verdict === undefined ? "rolled" : verdict ? "hit" : "missed";
        return text("notice.waiting.shot", {
          weapon: weapon.label ?? (weapon.name || text("attack.title")),
          target: names || text("nobody"),
          result: roll === undefined ? text("notice.waiting.unrolled") : text(`notice.waiting.${outcome}`, { roll }),
        });
      }),
    );
  } catch (error) {
    return [errorText(error)];
  }
}

function offer(ids: readonly string[]): NoticeView {
  const controls = BEHAVIOURS.filter(({ id }) => ids.includes(id)).map((option) => ({
    ...fieldControl(option, setting(option.id), { setting: option.id }),
    hint: optionHint(option),
  }));
  return { watch: ["settings"], lines: [localize(text("notice.offer.unchanged"))], controls };
}

function waiting(ids: string[]): NoticeView {
  const messages = ids
    .flatMap((id) => game.messages.get(id) ?? [])
    .filter((message) => stampState(message) === "waiting");
  const choose = (some: string[], resolve: TextKey, skip: TextKey): Button[] => [
    button(text(resolve), { action: "resume", messages: some, value: true }),
    button(text(skip), { action: "resume", messages: some, value: false }),
  ];
  return {
    watch: ids,
    lines: [localize(text(messages.length > 0 ? "notice.waiting.some" : "notice.waiting.none"))],
    groups: messages.map((message): NoticeGroup => ({
      name: localize(
        text("notice.waiting.attack", {
          name: message.speaker.alias ?? message.author?.name ?? "",
          time: new Date(message.timestamp).toLocaleString(game.i18n.lang),
        }),
      ),
      lines: waitingLines(message).slice(0, LINES_OF_AN_ATTACK).map(localize),
      buttons: choose([message.id], "notice.waiting.resolve", "notice.waiting.skip"),
    })),
    buttons: messages.length > 1 && choose(ids, "notice.waiting.resolveAll", "notice.waiting.skipAll"),
  };
}

function aftermath(id: string, rolls: LastingRoll[]): NoticeView {
  const rolled = rolls.map(({ name, part, roll, lasts }) =>
    text(lasts ? "notice.aftermath.lasts" : "notice.aftermath.mends", { name, part, roll }),
  );
  if (game.messages.contents.findLast(isAftermath)?.id !== id)
    return { lines: [...rolled, text("notice.aftermath.old")].map(localize) };
  const actors = afflicted();
  const groups = actors.flatMap((actor): NoticeGroup[] => {
    const state = stateOf(actor);
    const harm = harmOf(state);
    const lines = state.isDead ? [] : lastingLines(actor);
    return harm.length > 0 ? [{ name: nameOf(actor), conditions: conditionRows(actor, harm), lines }] : [];
  });
  return {
    watch: ["conditions"],
    lines: [...(groups.length > 0 ? [] : [text("notice.aftermath.nobody")]), ...rolled].map(localize),
    groups,
    buttons: actors.some(hasBadlyHurtParts) && [
      button(text("notice.aftermath.roll"), { action: "rollLasting", card: id }),
    ],
    stretches: Object.entries(STRETCHES).map(([name, [count, unit]]) =>
      button(text(`stretch.${name}`), { action: "passTime", seconds: count * secondsIn(unit, currentRuleset()) }),
    ),
  };
}

/** A notice keeps its words. Only its buttons follow the actor, so an old one never offers a stale button. */
function saidRows(actor: ActorDoc | undefined, open: readonly Held[], said: readonly Said[]): ConditionRow[] {
  return said.map((each): ConditionRow => {
    const { effect, condition, name, detail, obstacle } = each;
    const held = heldById({ held: open }, effect);
    const [now] = actor && held ? conditionRows(actor, [held]) : [];
    return {
      icon: conditionIcon(condition, each),
      name: localize(name),
      detail: detail ? localize(detail) : undefined,
      hint: localize(conditionHint(condition, each)),
      obstacle: obstacle && localize(obstacle),
      penalty: false,
      buttons: now?.buttons ?? [],
    };
  });
}

function details(message: MessageDoc, notice: Exclude<Notice, { kind: "report" }>): NoticeView {
  if (notice.kind === "welcome") return welcome();
  if (notice.kind === "offer") return offer(notice.behaviours);
  if (notice.kind === "waiting") return waiting(notice.messages);
  if (notice.kind === "aftermath") return aftermath(message.id ?? "", notice.rolls);

  const subjects = [notice, ...(notice.kind === "sequel" ? (notice.others ?? []) : [])];
  const groups = subjects.flatMap((subject): NoticeGroup[] => {
    const actor = findActor(subject.actor);
    const state = stateOf(actor);
    const asked = "effect" in subject ? heldById(state, subject.effect) : undefined;
    const isOpen = (held: Held): boolean =>
      held === asked &&
      (notice.kind === "revival" ? actor !== undefined && isHealed(actor, held.lead) : Boolean(held.lead.sequel));
    const held = notice.kind === "reminder" ? hindrances(state) : harmOf(state).filter(isOpen);
    const conditions = subject.said ? saidRows(actor, held, subject.said) : actor ? conditionRows(actor, held) : [];
    return conditions.length > 0 ? [{ ...(subjects.length > 1 && { name: subject.name }), conditions }] : [];
  });
  const settled = notice.kind === "reminder" ? "notice.reminder.free" : "notice.settled";
  const { movement, mayAttack } = notice.kind === "reminder" ? notice : {};
  return {
    watch: subjects.map(({ actor }) => actor),
    groups,
    lines: [movement ?? [], groups.length > 0 ? [] : text(settled)].flat().map(localize),
    attacker: mayAttack && findActor(notice.actor)?.isOwner && notice.actor,
  };
}

export function noticeView(message: MessageDoc, notice: Notice): NoticeView {
  if (notice.kind === "report") return { lines: notice.lines.map(localize) };
  return { title: localize(noticeTitle(notice)), ...details(message, notice) };
}
