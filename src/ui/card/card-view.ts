import type { MessageDoc } from "../../foundry/documents.ts";
import { listed, localize } from "../../foundry/language.ts";
import {
  asAttackShot,
  assessCard,
  type Assessed,
  type Card,
  type CardShot,
  dueSave,
  isApplied,
  isTakenBack,
  isWaiting,
  leftForApplyAll,
  type TokenSnapshot,
  radiusOf,
  victimOf,
  waits,
} from "../../referee/read.ts";
import { groupBy } from "../../rules/values/group-by.ts";
import { rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/values/text.ts";
import { type Button, button } from "../controls/control.ts";
import { isKnown, isSeen, visibleName, seesNumbers } from "../secrets.ts";
import { type DrawView, drawViews } from "./draw-view.ts";
import { type HitSummary, type HitView, hitView, unresolvedShotView } from "./hit-view.ts";
import { type VictimView, victimView } from "./victim-view.ts";

interface CardView {
  title: string;
  weapon: string;
  /** Every victim is hidden from this viewer, and the attack is not theirs. */
  isSecret: boolean;
  /** What a dismissed card says in place of its hits. */
  dismissed: string | false;
  /** An Apply or Undo was interrupted. */
  unfinished: boolean;
  isVolley: boolean;
  /** For a blow that was no critical and brought nothing more, the one line into which the card is folded. */
  line: string | undefined;
  /** Each hit of the volley says whose it is. */
  namesAttackers: boolean;
  victims: (VictimView & { name: string; tally: string; hits: (DrawnHit | HitSummary)[] })[];
  /** Whom the hits wait for, each said once. */
  waits: string[];
  commands: Button[];
  /** `shot` is given to the GM while the blast can be moved. */
  blasts: { label: string; card: string; shot: string | false }[];
  /** The subjects of `refreshCards` for which the card is drawn again. */
  watch: string[];
}

/** A hit, or a shot that has none yet. */
interface Line {
  shot: CardShot;
  victim: TokenSnapshot | undefined;
  assessed?: Assessed;
}

/** The subject of `refreshCards` for a token that was hidden or revealed. */
export function visibilityOf(token: string): string {
  return `${token}/seen`;
}

/** A death or healing may take such a button away, and an Undo bring it back. */
function hasUnpressed({ wound, outcomes }: Assessed["hit"]): boolean {
  return (wound?.injury.consequences.length ?? 0) > outcomes.length;
}

type DrawnHit = HitView & { draws: DrawView[] };

/** What a hit drew from a table stays in sight, in a volley too. */
function withDraws(assessed: Assessed, view: HitView): DrawnHit {
  const draws = drawViews(assessed);
  return { ...view, draws, needsViewer: view.needsViewer || draws.length > 0 };
}

/** A victim's only hit in a few words, if it has nothing else to show this viewer. */
function lineOf(victim: CardView["victims"][number] | undefined): string | undefined {
  const hit = victim?.hits.find((each): each is DrawnHit => "rows" in each);
  if (hit?.state !== "applied" || hit.waits || hit.partNote) return undefined;
  // One folded row is the damage.
  const shown = [...hit.rows, ...hit.foldedRows.slice(1), ...hit.suffered, ...hit.remarks];
  if (shown.length > 0) return undefined;
  const detail = victim?.total ?? victim?.words;
  return detail ? localize(text("card.line", { part: hit.headline, detail })) : hit.headline;
}

/** A hit card as this viewer may see it. */
export function cardView(message: MessageDoc, card: Card): CardView {
  const id = message.id ?? "";
  const assessed = assessCard(card);
  const waitOf = waits(message.whisper);
  const byShot = groupBy(assessed, ({ shot }) => shot);
  const hits = card.shots
    .flatMap(
      (shot): Line[] =>
        byShot.get(shot)?.map((each) => ({ shot, victim: victimOf(each), assessed: each })) ?? [
          { shot, victim: shot.target },
        ],
    )
    // With no victim yet, the attacker is all that a line tells of.
    .filter(({ shot, victim }) => isSeen(victim ?? shot.attacker));
  const victims = [...groupBy(hits, ({ victim }) => victim?.token ?? victim?.actor).values()].map((lines) => {
    const own = lines.flatMap((line) => line.assessed ?? []);
    // Beside hits that are applied, one that was undone is no part of what happened.
    const isAnyApplied = own.some(({ state }) => state === "applied");
    const counted = own.filter(({ hit }) => !(isAnyApplied && hit.undone && !hit.wound));
    const count = counted.filter(({ hit }) => hit.location.outcome === "hit" || hit.part !== undefined).length;
    return {
      ...victimView(counted),
      name: localize(visibleName(lines[0].victim)),
      tally: localize(
        own.some((each) => seesNumbers(each) && dueSave(each)) ? text("card.unsaved") : text("card.tally", { count }),
      ),
      hits: lines.map(({ shot, assessed: each }) =>
        each
          ? withDraws(each, hitView({ id, whisper: message.whisper }, each, waitOf(each)))
          : unresolvedShotView({ id, card, shot }),
      ),
    };
  });
  // A blast around a hidden token is seen by whom it catches.
  const seen = [...new Set(hits.map(({ shot }) => shot))];
  const attackers = [
    ...groupBy(seen.length > 0 ? seen : card.shots, ({ attacker }) => attacker.token ?? attacker.actor).values(),
  ]
    .map(([{ attacker }]) => attacker)
    .filter(isSeen);
  const aimedAt = seen.filter(({ target, blast }) => isSeen(target) && !blast?.outside).map(({ target }) => target);
  // The rows of a volley name their victims, and a single hit has only the title for that.
  const named = hits.length === 1 ? hits.map((line) => line.victim) : aimedAt;
  const targets = new Set(named.map((snapshot) => snapshot?.token)).size;
  const attacker =
    attackers.length > 1
      ? text("card.attackers", { count: attackers.length })
      : visibleName(attackers[0] ?? card.shots[0]?.attacker);
  const victim = targets === 1 ? visibleName(named[0]) : text("card.targets", { count: targets });

  const unfinished = card.operations.length > 0;
  const touched = assessed.some(({ hit }) => isApplied(hit));
  const isOpen = assessed.some(
    (each) => ["ready", "unrolled"].includes(each.state) || leftForApplyAll(each, message.whisper).length > 0,
  );
  const commands: (Button | false)[] = [
    (isOpen || unfinished) && {
      // No button has the empty key, so that asks only for what is unfinished.
      ...button(text(unfinished ? "card.finish" : "card.applyAll"), {
        action: "apply",
        card: id,
        ...(unfinished && { only: "" }),
      }),
      primary: true,
    },
    touched && button(text("card.undo"), { action: "undo", card: id }),
    !touched &&
      !unfinished &&
      !isTakenBack(card) &&
      button(text(card.dismissed ? "card.restore" : "card.dismiss"), {
        action: "dismiss",
        card: id,
        value: !card.dismissed,
      }),
  ];
  return {
    title: localize(targets > 0 ? text("card.who", { attacker, victim }) : attacker),
    // A roller expects a card for their attack. One for applied damage would tell them that somebody unseen took it.
    isSecret: hits.length === 0 && (card.roller !== game.user.id || card.shots.some(({ dealt }) => dealt)),
    weapon: listed(
      [
        ...new Set(
          seen.map((shot) =>
            isKnown(shot.attacker) && shot.weapon !== shot.attacker.name
              ? localize(asAttackShot(shot)?.weaponLabel ?? shot.weapon)
              : "",
          ),
        ),
      ].filter(Boolean),
    ),
    dismissed: card.dismissed && localize(text(isTakenBack(card) ? "card.takenBack" : "card.dismissed")),
    unfinished,
    isVolley: hits.length > 1,
    line: hits[0]?.shot.dealt?.critical === false && !unfinished ? lineOf(victims[0]) : undefined,
    namesAttackers: attackers.length > 1,
    victims,
    waits: [...new Set(victims.flatMap((each) => each.hits).flatMap((hit) => (hit.waits && hit.status) || []))],
    blasts: seen
      .filter((shot) => radiusOf(card, shot) > 0)
      .map((shot) => ({
        label: localize(text("blast.radius", { radius: radiusOf(card, shot), unit: rulesetById(card.ruleset).unit })),
        card: id,
        shot: game.user.isGM && !shot.hits.some(isApplied) && shot.id,
      })),
    commands: game.user.isGM ? commands.flatMap((command) => command || []) : [],
    watch: [
      ...new Set([
        "armour",
        "items",
        "playersSee",
        ...card.shots
          .flatMap(({ attacker, target, bystanders }) => [attacker, target, ...bystanders])
          .flatMap((snapshot) => (snapshot?.token ? visibilityOf(snapshot.token) : [])),
        // A caution goes when the hit that caused it is undone.
        ...card.shots.flatMap((shot) =>
          shot.kind === "attack" && shot.cautionCause ? (shot.attacker.actor ?? []) : [],
        ),
        // An operation writes to every victim, and ends with a write to the card, which draws it anyway.
        ...assessed
          .filter((each) => !unfinished && (isWaiting(each) || hasUnpressed(each.hit) || each.hit.wound?.corpse))
          .flatMap((each) =>
            [each.actor?.uuid, each.actor?.id, victimOf(each)?.token, "paths", "users", "saves"].flatMap(
              (subject) => subject ?? [],
            ),
          ),
      ]),
    ],
  };
}
