// The law: a victim is as if only the standing entries had happened, in order, each with the verdict that it got.

/** Gives where a number stops. One that is beyond a limit already is not pulled back to it. */
function stopped(from, by, { min = -Infinity, max = Infinity }) {
  return Math.min(Math.max(from + by, Math.min(min, from)), Math.max(max, from));
}

/** Healing goes to its chosen part, then to damage without a part, and then to all wounds alike. */
function faded(wounds, lacked, lacks, chosen) {
  if (lacks <= 0) return {};
  const rose = lacked - lacks;
  const total = Object.values(wounds).reduce((sum, amount) => sum + amount, 0);
  const own = Math.min(rose, wounds[chosen] ?? 0);
  const partless = Math.min(rose - own, Math.max(lacked - total, 0));
  const share = (rose - own - partless) / (lacked - own - partless);
  const left = ([part, amount]) => [part, (part === chosen ? amount - own : amount) * (1 - share)];
  return Object.fromEntries(Object.entries(wounds).map(left));
}

/** What a victim is after some of their entries, worked out from the opening sheet. */
export class Replay {
  /** By part, before rounding. */
  wounds = {};
  /** Copies of the reasons for conditions, as healing has left them. */
  causes = [];

  constructor(rules, sheet, entries, note) {
    Object.assign(this, sheet, { rules, note });
    this.now = Object.fromEntries(Object.entries(sheet.tracks).map(([track, { start }]) => [track, start]));
    for (const entry of entries) {
      if (entry.kind === "hit") this.#hit(entry);
      if (entry.kind === "healing" && entry.stands) this.#heal(entry);
      if (entry.kind === "edit") this.#edit(entry);
    }
  }

  has(...names) {
    return this.causes.some(({ name }) => names.includes(name));
  }

  #move(track, by, floor = -Infinity) {
    const { min = -Infinity, max } = this.tracks[track];
    const from = this.now[track];
    this.now[track] = stopped(from, by, { min: Math.max(min, floor), max });
    if (this.now[track] !== from + by) this.note(floor > min ? "stopped by a limb" : "stopped by the sheet");
  }

  #hit({ verdict, lost, causes, outcomes, isRevived }) {
    if (lost > 0) this.#move("gear", -lost);
    this.causes.push(...causes.map((cause) => ({ ...cause })));
    if (!verdict) return;

    const { part, damage, changes, floors, vital, deaths } = verdict;
    const isFatal = vital !== undefined && this.rules.isFatal(this, this.now[vital] + changes[vital]);
    for (const [track, by] of Object.entries(changes)) this.#move(track, by, floors?.[track]);
    if (damage > 0) this.wounds[part] = (this.wounds[part] ?? 0) + damage;

    const isLeftUnpressed = deaths.some((key) => !outcomes[key]);
    if (isFatal && isRevived) this.note("death cancelled by a revival");
    else if (isFatal && !isLeftUnpressed) this.causes.push({ name: "dead" });
    if (isFatal && deaths.length === 0 && !verdict.isOnCorpse) this.note("death dealt by a replay");
    if (!isFatal && deaths.some((key) => outcomes[key]?.rule.byNumbers)) this.note("death lifted by a replay");
  }

  #heal({ amount, part }) {
    const before = { ...this, now: { ...this.now } };
    for (const [track, by] of Object.entries(this.rules.mend(this, amount, part))) this.#move(track, by);
    this.#recover(before, part);
  }

  #edit({ track, by, isBeyond }) {
    const before = { ...this, now: { ...this.now } };
    if (isBeyond) this.now[track] += by;
    else this.#move(track, by);
    const isUpwards = !this.rules.lacking || this.rules.lacking(this) < this.rules.lacking(before);
    if (isUpwards) this.#recover(before);
  }

  #recover(before, part) {
    const { rules } = this;
    if (rules.lacking) this.wounds = faded(this.wounds, rules.lacking(before), rules.lacking(this), part);
    rules.heal?.(this, before.now);
    if (this.causes.length < before.causes.length) this.note("cured");
  }
}
