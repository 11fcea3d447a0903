const TURN_SECONDS = 6;

interface OldClock {
  left: number;
  deadline: number;
  combat: string | null;
  turns?: object | null;
}

/** In format 1 one record served for a condition, cover, an aim and a lasting injury. */
export interface OldCause {
  id: string;
  condition: string;
  standing?: boolean;
  foreign?: boolean;
  group?: string;
  outright?: boolean;
  onCorpse?: boolean;
  spot?: string;
  clock?: OldClock | null;
  sequel?: object | null;
  penalty?: number;
  aim?: object;
}

/** The first clocks had only a deadline, on a scale on which round 1 begins at 0. It says where they were last seen. */
function clockFrom(clock: OldClock): OldClock {
  if (clock.turns || clock.combat === null) return { turns: null, ...clock };
  const round = Math.round((clock.deadline - clock.left) / TURN_SECONDS) + 1;
  return { ...clock, turns: { at: { round, phase: "up", order: "" }, had: round - 1, free: null } };
}

export function causeFrom({ standing, foreign, outright, onCorpse, clock, sequel, aim, ...rest }: OldCause): object {
  const cause = { ...rest, ...(clock && { clock: clockFrom(clock) }) };
  const { id, condition, group = id, penalty, spot = null } = rest;
  if (standing) return { ...cause, kind: "sheet" };
  if (foreign) return { ...cause, kind: "status" };
  if (condition === "cover") return { ...cause, kind: "cover", spot };
  if (condition === "aiming") return { ...cause, kind: "aim", after: 0, ...aim };
  if (penalty !== undefined) return { ...cause, kind: "injury", group };
  const byWounds = condition === "dead" && (outright === false || onCorpse === true);
  return { ...cause, kind: "condition", ...(sequel && { sequel }), ...(byWounds && { byWounds }) };
}
