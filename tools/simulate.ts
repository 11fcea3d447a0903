import { parseArgs } from "node:util";
import { run } from "./cli/run.ts";
import { simulate, type Tally } from "./simulate/fights.ts";
import { GAMES } from "./simulate/matches.ts";

const percent = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
const in100Fights = (count: number, { fights }: Tally): string => ((100 * count) / fights).toFixed(1);

const ROWS: [label: string, figure: (tally: Tally) => string][] = [
  ["Turns in a fight", ({ turns, fights }): string => (turns / fights).toFixed(1)],
  ["Turns with a card", ({ turnsWithCard, turns }): string => percent(turnsWithCard, turns)],
  ["Turns with a save", ({ turnsWithSave, turns }): string => percent(turnsWithSave, turns)],
  ["Saves that fail", ({ savesFailed, saves }): string => percent(savesFailed, saves)],
  ["Turns lost", ({ turnsLost, turns }): string => percent(turnsLost, turns)],
  ["**In 100 fights**", (): string => ""],
  ["Characters who go down", (tally): string => in100Fights(tally.felled, tally)],
  ["Of those, by bleeding", (tally): string => in100Fights(tally.bledOut, tally)],
  ["Of those, with a lingering injury", (tally): string => in100Fights(tally.lingering, tally)],
];

await run(() => {
  const { values } = parseArgs({ options: { fights: { type: "string", default: "5000" } } });
  if (!/^[1-9]\d*$/.test(values.fights))
    throw new Error(`--fights must be a whole number over 0, not "${values.fights}".`);
  for (const game of GAMES) {
    const tallies = game.matches.map((match) => simulate(game, match, Number(values.fights)));
    const conditions = [...new Set(tallies.flatMap((tally) => [...tally.conditions.keys()]))].sort();
    const rows = [
      [`\`${game.id}\``, ...game.matches.map(({ level }) => `Level ${level}`)],
      ["---", ...tallies.map(() => "--:")],
      ...ROWS.map(([label, figure]) => [label, ...tallies.map(figure)]),
      ...conditions.map((name) => [
        name,
        ...tallies.map((tally) => in100Fights(tally.conditions.get(name) ?? 0, tally)),
      ]),
    ];
    console.log(rows.map((row) => `| ${row.join(" | ")} |\n`).join(""));
  }
});
