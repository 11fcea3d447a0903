import { type Character, findActor, type Message } from "../../foundry/documents.ts";
import { words } from "../../foundry/language.ts";
import { currentRuleset, optionHint, optionKey, optionsOf } from "../../foundry/settings.ts";
import { knownHost } from "../../hosts/current.ts";
import { afflicted } from "../../referee/afflicted.ts";
import { markById } from "../../referee/care.ts";
import { hasBadlyHurtParts } from "../../referee/lasting-injury.ts";
import { activeMarks } from "../../referee/mark.ts";
import { type LastingRoll, nameOf, type Notice, noticeTitle } from "../../referee/notice.ts";
import { stampState } from "../../referee/stamp.ts";
import { hindrances } from "../../referee/time.ts";
import { isStance } from "../../rules/condition.ts";
import { SECONDS } from "../../rules/injury.ts";
import { RULESETS } from "../../rules/rulesets.ts";
import { say } from "../../rules/text.ts";
import { button, conditionRows, lastingLines } from "../conditions.ts";
import { fieldControl, select } from "../control.ts";

type View = { watch?: string[] } & Record<string, unknown>;

const STRETCHES = {
  turn: SECONDS.turns,
  tenMinutes: 10 * SECONDS.minutes,
  hour: SECONDS.hours,
  day: 24 * SECONDS.hours,
};

function welcome(): View {
  const ruleset = currentRuleset();
  const values = optionsOf(ruleset);
  const host = knownHost();
  const fit = host?.readAttack
    ? "notice.welcome.attacks"
    : host?.cell
      ? "notice.welcome.sheets"
      : host
        ? "notice.welcome.preset"
        : "notice.welcome.unknown";
  return {
    watch: ["settings"],
    lines: [say(fit, { system: game.system.title }), say("notice.welcome.defaults")].map(words),
    controls: [
      select(
        say("setting.ruleset.name"),
        { setting: "ruleset" },
        RULESETS.map(({ id }) => [id, say(`ruleset.${id}`)]),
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

function waiting(ids: string[]): View {
  const messages = ids
    .flatMap((id) => game.messages.get(id) ?? [])
    .filter((message) => stampState(message) === "waiting");
  const choose = (some: string[], resolve: string, skip: string): object[] => [
    button(say(resolve), { action: "resume", messages: some, value: true }),
    button(say(skip), { action: "resume", messages: some, value: false }),
  ];
  return {
    watch: ids,
    lines: [words(say(messages.length > 0 ? "notice.waiting.some" : "notice.waiting.none"))],
    groups: messages.map(({ id, speaker, author, timestamp }) => ({
      name: words(
        say("notice.waiting.attack", {
          name: speaker.alias ?? author?.name ?? "",
          time: new Date(timestamp).toLocaleString(game.i18n.lang),
        }),
      ),
      buttons: choose([id], "notice.waiting.resolve", "notice.waiting.skip"),
    })),
    buttons: messages.length > 1 && choose(ids, "notice.waiting.resolveAll", "notice.waiting.skipAll"),
  };
}

function aftermath(id: string, rolls: LastingRoll[]): View {
  // The dead of other scenes' fights would fill the card.
  const isLeftBehind = (actor: Character): boolean =>
    actor.isToken && actor.token?.parent !== canvas.scene && activeMarks(actor, "dead").length > 0;
  const actors = afflicted().filter((actor) => !isLeftBehind(actor));
  const groups = actors.flatMap((actor) => {
    const [death] = activeMarks(actor, "dead");
    const marks = death ? [death] : activeMarks(actor).filter(({ mark }) => !isStance(mark.condition));
    return marks.length > 0
      ? [{ name: nameOf(actor), conditions: conditionRows(actor, marks), lines: lastingLines(actor) }]
      : [];
  });
  const rolled = rolls.map(({ name, part, roll, lasts }) =>
    say(lasts ? "notice.aftermath.lasts" : "notice.aftermath.mends", { name, part, roll }),
  );
  return {
    watch: ["conditions"],
    lines: [...(groups.length > 0 ? [] : [say("notice.aftermath.nobody")]), ...rolled].map(words),
    groups,
    buttons: actors.some(hasBadlyHurtParts) && [
      button(say("notice.aftermath.roll"), { action: "rollLasting", card: id }),
    ],
    stretches: Object.entries(STRETCHES).map(([name, seconds]) =>
      button(say(`stretch.${name}`), { action: "passTime", seconds }),
    ),
  };
}

/** A notice shows things as they are now, so an old one never offers a stale button. */
function details(message: Message, notice: Notice): View {
  if (notice.kind === "welcome") return welcome();
  if (notice.kind === "waiting") return waiting(notice.messages);
  if (notice.kind === "aftermath") return aftermath(message.id ?? "", notice.rolls);
  if (notice.kind === "report") return { title: undefined, lines: notice.lines.map(words) };

  const actor = findActor(notice.actor);
  const marks =
    notice.kind === "reminder"
      ? hindrances(actor)
      : [markById(actor, notice.effect)]
          .filter((marked) => marked !== undefined)
          .filter(({ mark }) => notice.kind === "revival" || mark.sequel);
  const settled = notice.kind === "reminder" ? "notice.reminder.free" : "notice.settled";
  return {
    watch: [notice.actor],
    groups: actor && [{ conditions: conditionRows(actor, marks) }],
    lines: marks.length > 0 ? [] : [words(say(settled))],
  };
}

export function noticeView(message: Message, notice: Notice): View {
  return { title: words(noticeTitle(notice)), kind: notice.kind, ...details(message, notice) };
}
