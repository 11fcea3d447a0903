import * as v from "valibot";

/** How far apart two tokens are. The `distance` is in whole feet or metres, as the ruleset counts. */
export const Span = v.object({ distance: v.number(), isAdjacent: v.boolean() });
export type Span = v.InferOutput<typeof Span>;
