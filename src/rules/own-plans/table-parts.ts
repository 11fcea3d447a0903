import type { Ruleset } from "../ruleset.ts";
import { writeRolls } from "../tables/cells.ts";
import type { Row } from "../tables/read-row.ts";
import { text, type Text } from "../values/text.ts";
import { guessAnatomy } from "./anatomy.ts";
import type { DraftPart } from "./draft.ts";

const likeness = ({ name, multiplier, aim, note }: Row): string => JSON.stringify([name, multiplier, aim, note]);

/** A table's rows as parts. Equal rows whose rolls follow each other, as a RollTable often has them, are one part. */
export function partsOfTable(rows: Row[], ruleset: Ruleset): { parts: DraftPart[]; notes: Text[] } {
  const kept: Row[] = [];
  const joined = new Set<string>();
  for (const row of rows) {
    const above = kept.find(
      (each) => likeness(each) === likeness(row) && Number(each.rolls?.[1]) + 1 === row.rolls?.[0],
    );
    if (above?.rolls && row.rolls) {
      above.rolls = [above.rolls[0], row.rolls[1]];
      joined.add(row.name);
    } else kept.push({ ...row });
  }
  const repeated = new Set(kept.map(({ name }) => name).filter((name, at, names) => names.indexOf(name) < at));
  return {
    parts: kept.map(({ name, rolls, multiplier, aim, note }) => ({
      ...guessAnatomy(name, ruleset),
      name,
      rolls: rolls ? writeRolls(rolls) : "",
      aim: String(aim),
      multiplier: String(multiplier),
      note,
    })),
    notes: [
      ...[...joined].map((name) => text("tableImport.joined", { name })),
      ...[...repeated].map((name) => text("tableImport.repeated", { name })),
    ],
  };
}

/** For each part of a table that is read again, the one that it was before: by its name, and failing that by its rolls. */
export function earlierParts(parts: readonly DraftPart[], before: readonly DraftPart[]): (DraftPart | undefined)[] {
  const earlier: (DraftPart | undefined)[] = parts.map(() => undefined);
  const matchBy = (...fields: ("name" | "rolls")[]): void => {
    for (const [at, part] of parts.entries())
      earlier[at] ??= before.find(
        (old) => fields.every((field) => old[field] === part[field]) && !earlier.includes(old),
      );
  };
  matchBy("name", "rolls");
  matchBy("name");
  // In another table, equal rolls are chance.
  const isSameTable =
    2 * earlier.filter(Boolean).length >= parts.length || parts.every(({ rolls }, at) => rolls === before[at]?.rolls);
  if (isSameTable) matchBy("rolls");
  return earlier;
}
