/** Highest initiative first, and those without one last. */
export function byInitiative(a: { _id: string; initiative?: unknown }, b: typeof a): number {
  return Number(b.initiative ?? -Infinity) - Number(a.initiative ?? -Infinity) || (a._id > b._id ? 1 : -1);
}
