import fc from "fast-check";
import { WORLDS } from "./worlds.js";

/** Each value is as likely as its weight. The first is what a failing game shrinks to. */
const weighted = (...pairs) => fc.constantFrom(...pairs.flatMap(([value, weight]) => Array(weight).fill(value)));
const choice = fc.nat(359);

// prettier-ignore
const anything = weighted(
  ["wound", 7], ["apply", 5], ["attack", 3], ["hurt", 4], ["save", 2], ["bump", 2], ["button", 4], ["correct", 2],
  ["overrule", 3], ["undo", 6], ["applyWaiting", 2], ["retarget", 1], ["heal", 4], ["edit", 3], ["turns", 3],
  ["passTime", 1], ["join", 2], ["leave", 1], ["reload", 2], ["freeze", 1], ["reorder", 3], ["endFight", 3], ["end", 3],
  ["blast", 2], ["cover", 2], ["reapply", 3],
);

/** Games of these pile entries on one or two victims, and then change their past. */
// prettier-ignore
const onHealth = weighted(
  ["wound", 8], ["heal", 5], ["undo", 7], ["reapply", 4], ["end", 3], ["overrule", 3], ["save", 2], ["hurt", 2],
  ["button", 3], ["edit", 3], ["attack", 1], ["turns", 1], ["passTime", 1],
);

const fault = fc.record({
  kind: weighted(["none", 9], ["fail", 4], ["close", 3], ["delay", 3], ["freeze", 3], ["lose", 3]),
  /** How many writes pass first. */
  skip: weighted([0, 3], [1, 3], [2, 2], [3, 2], [4, 2], [5, 1], [6, 1]),
  /** A write fails twice, or a tab stays frozen for long. */
  twice: fc.boolean(),
});

const step = (action) =>
  fc.record({
    action,
    /** Picks the tab, the hit and so on from whatever there is by then. */
    picks: fc.tuple(choice, choice, choice, choice),
    fault,
    /** Before the next step. Short waits overlap the steps; "settle" waits for everything, and checks the actors. */
    wait: weighted(["settle", 4], [0, 2], [30, 1], [100, 1], [700, 1], [2000, 1]),
  });

export const script = fc.noBias(
  fc.record({
    ruleset: weighted(...Object.keys(WORLDS).map((id, index) => [id, index ? 1 : 2])),
    core: fc.constantFrom(14, 13),
    seed: fc.noShrink(fc.nat()),
    latency: weighted([0, 1], [40, 4], [300, 2], [800, 1], [2500, 1]),
    gms: fc.constantFrom(["gm"], ["gm2"], ["gm", "gm2"], ["gm", "gm"], ["gm2", "gm2"]),
    automation: weighted(["buttons", 3], ["automatic", 1]),
    saves: fc.constantFrom("gm", "player"),
    options: fc.tuple(fc.boolean(), weighted([false, 1], [true, 2])),
    clamps: weighted([false, 2], [true, 1]),
    /** Where in the cast the victims of most attacks begin. */
    favourite: choice,
    /** A calm game has no faults and keeps its tabs, so every roll must end up on a card. */
    calm: weighted([false, 5], [true, 1]),
    healing: weighted([false, 1], [true, 3]),
    wounds: fc.array(fc.tuple(choice, choice, choice), { maxLength: 3 }),
    steps: fc.oneof(...[anything, onHealth].map((each) => fc.array(step(each), { maxLength: 24, size: "max" }))),
  }),
);
