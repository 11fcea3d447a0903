import { readsOnATurn } from "../../cost/counts.js";
import * as undo from "../../cost/undo.js";
import { NOT_DAMAGE, workForUpdate } from "../../cost/updates.js";
import * as volleys from "../../cost/volleys.js";
import * as worlds from "../../cost/worlds.js";
import { Table } from "../browser-table.js";
import * as counts from "./counts.js";
import { cardToDialog, oddsChart, workOverTheLog } from "./times.js";

const kb = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
const mb = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const ms = ({ first, median, worst }) =>
  `median ${median.toFixed(1)} ms, worst ${worst.toFixed(1)}, the first ${first.toFixed(1)}`;

const ODDS = {
  "Star Frontiers": { ruleset: "star-frontiers", attacker: "Rook", target: "Thug 1", field: "chance" },
  Fuzion: { ruleset: "fuzion", attacker: "Solo", target: "Booster 1", field: "difficulty" },
  "Equestria, an alicorn on the d100 table": {
    ...{ ruleset: "equestria", attacker: "Unicorn", target: "Alicorn", field: "base" },
    settings: { "equestria-randomLocation": true },
  },
};

async function* undoRows() {
  const [few, many] = [await undo.drawnForUndo(3), await undo.drawnForUndo(30)];
  yield ["Redraws of the card during Undo of 30 victims", "3", `${many.redraws}`];
  const html = `${(many.html / few.html).toFixed(1)} times: ${kb(many.html)}, ${kb(few.html)}`;
  yield ["HTML drawn for that Undo, against 3 victims", "12 times", html];
  const opened = [await undo.openedAmongWaitingHits(60), await undo.openedAmongWaitingHits(6)];
  yield ["Cards opened with 60 hits waiting in starfrontiers, and with 6", "12 times", opened.join(" and ")];
  const read = [await undo.messagesReadByUndo(50_000), await undo.messagesReadByUndo(10)];
  yield ["Messages read by two Undos, in a log of 50,000 and of 10", "The same", read.join(" and ")];
  for (const [name, story] of Object.entries(undo.LONG_STORIES)) {
    const sizes = await undo.flagsAfter(story, [200, 2000]);
    yield [
      `An actor's flags after 200 and 2,000 hits: ${name}`,
      "The same, under 4 KB",
      `${sizes.join(" and ")} bytes`,
    ];
  }
}

/** The bench's rows that need no browser, as `[what, target, measured]`. */
export async function* headlessRows() {
  for (const [victims, hits] of [
    [1, 1],
    [8, 3],
  ]) {
    for (const [action, { card, victim, penalties }] of Object.entries(await volleys.writesForVolley(victims, hits))) {
      const what = `Writes for ${action}: ${victims} × ${hits} hits, with a condition`;
      yield [what, "2 for the card, 2 a victim, 1 for its penalties", `${card}, ${victim} and ${penalties}`];
    }
  }
  yield* undoRows();
  const [few, many] = [await volleys.bytesForApplyAll(10), await volleys.bytesForApplyAll(100)];
  yield [
    "Bytes sent for 100 hits, against 10",
    "12 times",
    `${(many / few).toFixed(1)} times: ${kb(many)}, ${kb(few)}`,
  ];
  yield ["Redraws of the card during Apply all of 24 hits", "3", `${await volleys.redrawsForApplyAll(8)}`];
  yield ["Round trips to the Stamina of eight victims", "3", `${await volleys.roundTripsForEight()}`];
  for (const [name, changes] of Object.entries(NOT_DAMAGE)) {
    const { comparisons, requests, writes } = await workForUpdate(changes);
    const measured = `${comparisons} comparison, ${requests} requests, ${writes} writes`;
    yield [`An actor's update that is not damage: ${name}`, "1 comparison, no write", measured];
  }
  yield ["Untouched unlinked actors built at start-up, among 3,000", "None", `${await worlds.builtAtStartUp(3000)}`];
  const reads = [await worlds.readsAmongCorpses(1500), await worlds.readsAmongCorpses(0)];
  yield ["Actors read on a turn, with 1,500 corpses and with none", "The same", reads.join(" and ")];
  const [short, long] = [await volleys.timeToMakeCard(20), await volleys.timeToMakeCard(200)];
  const times = `${(long / short).toFixed(1)} times: ${long.toFixed(0)} ms, ${short.toFixed(1)} ms`;
  yield ["Time to make a card of 200 hits, against 20", "About 10 times", times];
  for (const [where, count, spread, shooterAt] of [
    ["no more walls", 0, 0],
    ["5,000 walls on 100 × 100 squares", 5000, 10_000],
    ["the same walls, from 50 squares away on a slant", 5000, 10_000, { x: -4300, y: -3700 }],
    ["5,000 walls on 10 × 10 squares", 5000, 1000],
  ])
    yield [
      `One attack among ${where}`,
      "16 ms",
      `${(await worlds.timeAmongWalls(count, spread, shooterAt)).toFixed(1)} ms`,
    ];
  yield ["Whispers when an hour ends the conditions of 60 NPCs", "1", `${await worlds.whispersForAnHour(60)}`];
  yield ["Cards after a fight that a condition redraws, among ten", "1", `${await worlds.aftermathsRedrawn(10)}`];
  for (const among of [50, 500]) {
    const { actors, tokens } = await readsOnATurn(among);
    yield [`Read on a turn change among ${among} tokens`, "The same", `${actors} actors, ${tokens} tokens`];
  }
}

/** The other rows. Each is measured in a new browser context, with nothing cached. */
export async function* rows(newPage, hits) {
  async function measure(play, ...args) {
    const table = new Table(await newPage(), 14);
    const found = await play(table, ...args);
    table.checkErrors();
    await table.page.close();
    return found;
  }

  for (const [automation, target] of [
    ["buttons", "1 and 1"],
    ["automatic", "1 and 0"],
  ]) {
    const { player, gm } = await measure(counts.clicksForAHit, automation);
    yield [`Clicks by player and GM to apply a hit: ${automation}`, target, `${player} and ${gm}`];
  }
  yield ["Clicks from a selected NPC to its aimed attack", "3", `${await measure(counts.clicksForAnAimedAttack)}`];
  yield ["Clicks from 8 selected NPCs to their hits applied", "4", `${await measure(counts.clicksForEightAttacks)}`];

  for (const [seat, { script, templates }] of Object.entries(await measure(counts.loadedByAFight))) {
    yield [
      `Loaded after a fight, gzipped: ${seat === "gm" ? "GM" : seat}`,
      "150 KB of script",
      `script ${kb(script)}, templates ${kb(templates)}`,
    ];
  }

  const { talk, edit, roll } = await measure(counts.workForMessages);
  const [dom, writes] = [talk.dom.length + edit.dom.length + roll.dom.length, talk.writes + edit.writes + roll.writes];
  yield ["An unrelated message, its edit and a roll", "None", `${dom} DOM calls, ${writes} writes`];

  yield ["From the game system's card to the bump dialog", "About 50 ms", ms(await measure(cardToDialog))];
  for (const [name, aim] of Object.entries(ODDS))
    yield [`Odds chart: ${name}`, "16.7 ms", ms(await measure(oddsChart, aim))];

  for (const moduleIs of ["off", "on"]) {
    const heap = await measure(async (table) => counts.collectGarbage((await table.open({ module: moduleIs })).page));
    yield [`Heap of both seats at start-up, module ${moduleIs}`, "", mb(heap)];
  }
  for (const { hits: played, flags, gm, player, heap, heapOnceCleared, ...times } of await measure(
    counts.sizesAfter,
    hits,
    workOverTheLog,
  )) {
    const held = ({ entries, collections }) => `${entries} entries in ${collections}`;
    yield [`Actor flags after ${played} hits`, "The same", `${flags} bytes`];
    yield [`Apply every waiting hit, with none among ${played}`, "", ms(times.sweep)];
    yield [`An actor's update, with ${played} cards drawn`, "", ms(times.actorUpdate)];
    yield [`Maps and Sets after ${played} hits`, "The same", `GM ${held(gm)}, player ${held(player)}`];
    yield [
      `Heap of both seats after ${played} hits`,
      "",
      mb(heap) + (heapOnceCleared ? `; ${mb(heapOnceCleared)} once the chat is cleared` : ""),
    ];
  }
}
