/** Virtual time. Timers fire one at a time, and every promise that can settle does so before the next. */
export class Clock {
  now = Date.UTC(2030, 0, 1);
  /** Called after each timer. */
  onTick = () => {};
  #timers = [];

  setTimeout(callback, ms = 0) {
    const timer = { at: this.now + ms, callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  }

  clearTimeout(timer) {
    // One that fell due in a frozen tab has left the list, and must still not run.
    if (timer) timer.isCleared = true;
    this.#timers = this.#timers.filter((each) => each !== timer);
  }

  /** Lets `ms` pass, or less once `isDone()`. */
  async run(ms, isDone = () => false) {
    const end = this.now + ms;
    for (;;) {
      await new Promise(setImmediate);
      if (isDone()) return;
      if (!(this.#timers[0]?.at <= end)) break;
      const { at, callback } = this.#timers.shift();
      this.now = at;
      callback();
      this.onTick();
    }
    this.now = end;
  }

  /** The timer globals of one tab. They stop when it closes, and wait while it is frozen. */
  globalsFor(isOpen, whenAwake = (task) => task()) {
    const clock = this;
    const setTimeout = (callback, ms) => {
      const timer = this.setTimeout(() => isOpen() && whenAwake(() => timer.isCleared || callback()), ms);
      return timer;
    };
    const setInterval = (callback, ms) =>
      void setTimeout(() => {
        setInterval(callback, ms);
        callback();
      }, ms);
    return {
      setTimeout,
      setInterval,
      clearTimeout: (timer) => this.clearTimeout(timer),
      Date: class extends Date {
        static now = () => clock.now;
      },
    };
  }
}
