/** A result's description, after a link to its document if it has one. Every client gets it, so it holds no secret. */
function htmlOf({ documentUuid, description }: TableResult.Implementation): Promise<string> {
  const link = documentUuid ? `<p>@UUID[${documentUuid}]</p>` : "";
  return foundry.applications.ux.TextEditor.implementation.enrichHTML(link + description, { secrets: false });
}

/** Foundry saves a formula to a table that is rolled without one, so a copy with a formula is rolled in its place. */
function withFormula(table: RollTable.Implementation): RollTable.Implementation {
  if (table.formula) return table;
  const highest = Math.max(1, ...table.toObject().results.flatMap(({ range }) => range.map(Number)));
  return table.clone({ formula: `1d${highest}` });
}

/** Rolls on a table. Unlike Foundry's own draw, it marks no result as drawn and posts no message. */
export async function drawFrom(
  table: RollTable.Implementation,
): Promise<{ total: number; showsRoll: boolean; results: { name: string; html: string }[] }> {
  const { roll, results } = await withFormula(table).roll();
  const shown = results.map(async (result) => ({
    name: result.documentUuid ? "" : result.name,
    html: await htmlOf(result),
  }));
  return { total: roll.total ?? 0, showsRoll: table.displayRoll, results: await Promise.all(shown) };
}
