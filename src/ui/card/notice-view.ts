import { type ActorDoc, findActor, findToken, type MessageDoc } from "../../foundry/documents.ts";
import { listed, locale, localize } from "../../foundry/language.ts";
import { errorText } from "../../foundry/notify.ts";
import { METRES, metresIn } from "../../foundry/units.ts";
import {
  attacksIn,
  conditionHint,
  conditionIcon,
  isHealed,
  type Notice,
  noticeTitle,
  type ConditionLine,
  saveRollers,
  attackState,
  stateOf,
  waitText,
} from "../../referee/read.ts";
import { asCondition } from "../../rules/conditions/cause.ts";
import { harmOf, type ActiveCondition, activeConditionById, hindrances } from "../../rules/conditions/state.ts";
import { text, type Text, type TextKey } from "../../rules/values/text.ts";
import { type ConditionRow, conditionRows } from "../conditions.ts";
import { type Button, button, control } from "../controls/control.ts";
import { welcomeIfLoaded } from "../help/load-welcome.ts";
import { boardView } from "./board.ts";
import type { NoticeGroup, NoticeView } from "./notice-types.ts";

const LINES_OF_AN_ATTACK = 20;

function unit(name: string): NoticeView {
  const request = { action: "unit", name } as const;
  const value = metresIn(name);
  return {
    watch: ["settings"],
    lines: [localize(text(value === undefined ? "notice.unit.question" : "notice.unit.answered"))],
    controls: [control(text("notice.unit.length"), { request }, { type: "number", value, min: 0, step: "any" })],
    buttons: (["ft", "m"] as const).map((id) => button(text(`notice.unit.${id}`), { ...request, value: METRES[id] })),
  };
}

/** The weapon, target and result of each roll of an attack that waits, or why it cannot be read. */
function waitingLines(message: MessageDoc): Text[] {
  try {
    return attacksIn(message).flatMap(({ weapon, rolls }) =>
      rolls.map(({ targets, roll, verdict }) => {
        const names = listed(targets.flatMap((uuid) => findToken(uuid)?.name ?? []));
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

function waiting(ids: string[]): NoticeView {
  const messages = ids
    .flatMap((id) => game.messages.get(id) ?? [])
    .filter((message) => attackState(message) === "waiting");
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
          time: new Date(message.timestamp).toLocaleString(locale()),
        }),
      ),
      lines: waitingLines(message).slice(0, LINES_OF_AN_ATTACK).map(localize),
      buttons: choose([message.id], "notice.waiting.resolve", "notice.waiting.skip"),
    })),
    buttons: messages.length > 1 && choose(ids, "notice.waiting.resolveAll", "notice.waiting.skipAll"),
  };
}

/** A notice keeps its words. Only its buttons follow the actor, so an old one never offers a stale button. */
function saidRows(
  actor: ActorDoc | undefined,
  open: readonly ActiveCondition[],
  said: readonly ConditionLine[],
): ConditionRow[] {
  return said.map((each): ConditionRow => {
    const { effect, condition, name, detail, obstacle } = each;
    const held = activeConditionById({ active: open }, effect);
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

function details(message: MessageDoc, notice: Exclude<Notice, { kind: "report" | "drop" }>): NoticeView {
  if (notice.kind === "welcome") return welcomeIfLoaded();
  if (notice.kind === "unit") return unit(notice.name);
  if (notice.kind === "waiting") return waiting(notice.messages);
  if (notice.kind === "aftermath") return boardView(message.id ?? "", notice.rolls);
  return conditionsView(message, notice);
}

function conditionsView(message: MessageDoc, notice: Extract<Notice, { kind: "conditions" }>): NoticeView {
  const { reason, subjects, movement, mayAttack } = notice;
  /** The conditions that still get their buttons. */
  const stillOpen = (actor: ActorDoc): ActiveCondition[] => {
    const state = stateOf(actor);
    if (reason === "reminder") return hindrances(state);
    return harmOf(state).filter(({ mainCause }) =>
      reason === "revival" ? isHealed(actor, mainCause) : asCondition(mainCause)?.sequel,
    );
  };
  const groups = subjects.flatMap((subject): NoticeGroup[] => {
    const actor = findActor(subject.actor);
    const conditions = saidRows(actor, actor ? stillOpen(actor) : [], subject.conditions);
    return conditions.length > 0 ? [{ ...(subjects.length > 1 && { name: subject.name }), conditions }] : [];
  });

  const [first] = subjects;
  const actor = findActor(first.actor);
  const listed = activeConditionById(stateOf(actor), first.conditions[0]?.effect ?? "");
  const lines = movement ? [movement] : [];
  if (reason === "exertion" && asCondition(listed?.mainCause)?.sequel)
    lines.push(waitText({ players: saveRollers(actor, message.whisper), act: "save" }));
  if (groups.length === 0) lines.push(text(reason === "reminder" ? "notice.reminder.free" : "notice.settled"));
  return {
    watch: ["users", "saves", ...subjects.map((subject) => subject.actor)],
    groups,
    lines: lines.map(localize),
    attacker: mayAttack && actor?.isOwner && first.actor,
  };
}

export function noticeView(message: MessageDoc, notice: Notice): NoticeView {
  if (notice.kind === "report") return { lines: notice.lines.map(localize) };
  if (notice.kind === "drop") {
    const locate = button(text("command.locate"), { action: "locateDrop", message: message.id ?? "" });
    return { lines: [], groups: [{ facts: [localize(noticeTitle(notice))], buttons: notice.located ? [] : [locate] }] };
  }
  return { title: localize(noticeTitle(notice)), ...details(message, notice) };
}
