/** The turn order, and what each turn costs the conditions that are counted in turns. */
export class Turns {
  /** `takesTurns(name)` is false for the dead. */
  constructor(order, acting, takesTurns) {
    Object.assign(this, { order, acting, takesTurns });
    /** The order has changed since this round began. */
    this.isReordered = false;
  }

  #plays(name, { byRounds }) {
    return !byRounds && this.order.includes(name) && this.takesTurns(name);
  }

  /** The turn under way when a condition begins is free, since its victim has had a part of it. */
  begin(name, cause) {
    const ahead = this.#plays(name, cause) ? this.order.indexOf(name) - this.order.indexOf(this.acting) : 1;
    return Object.assign(cause, { isUnderWay: ahead === 0, hasActed: ahead < 0 });
  }

  /** N turns are N that the victim really had. Whoever takes no turns pays at the end of the round. */
  next(victims) {
    const ending = this.acting;
    const endsRound = ending === this.order.at(-1);
    this.acting = this.order[endsRound ? 0 : this.order.indexOf(ending) + 1];
    this.isReordered &&= !endsRound;
    for (const { name, causes } of victims) {
      for (const cause of causes) {
        if (this.#plays(name, cause) ? name === ending : endsRound && !cause.hasActed) {
          cause.left -= cause.isUnderWay ? 0 : 1;
          Object.assign(cause, { isUnderWay: false, hasActed: true });
        }
        if (endsRound) Object.assign(cause, { isUnderWay: false, hasActed: false });
      }
    }
  }

  reorder(order, acting = this.acting) {
    Object.assign(this, { order, acting, isReordered: true });
  }
}
