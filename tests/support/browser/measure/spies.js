// These run inside a seat. They tell the module's calls from the practice table's by the stack.

/** Counts the presses that a person makes. Those that a test dispatches to set the scene are not trusted. */
export function spyOnPresses() {
  globalThis.presses = 0;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, ({ isTrusted }) => (globalThis.presses += Number(isTrusted)), { capture: true });
  }
}

/** Lists every method and property of a DOM node that the module touches, to read or to write. */
export function spyOnDom() {
  globalThis.touched = [];
  const spied = (name, real) =>
    function (...args) {
      const [, , caller] = new Error().stack.split("\n");
      if (caller?.includes("/modules/hit-locations/")) globalThis.touched.push(name);
      return real.apply(this, args);
    };
  for (const { prototype } of [EventTarget, Node, Element, HTMLElement, Document]) {
    for (const [name, { value, get, set, configurable }] of Object.entries(
      Object.getOwnPropertyDescriptors(prototype),
    )) {
      if (!configurable || name === "constructor") continue;
      if (typeof value === "function") prototype[name] = spied(name, value);
      else if (get) Object.defineProperty(prototype, name, { get: spied(name, get), set: set && spied(name, set) });
    }
  }
}

/** Keeps sight of every Map and Set that the module makes, without keeping it alive. It must run before the module. */
export function spyOnCollections() {
  globalThis.collections = [];
  for (const name of ["Map", "Set"]) {
    globalThis[name] = new Proxy(globalThis[name], {
      construct(...args) {
        const made = Reflect.construct(...args);
        const [, , caller] = new Error().stack.split("\n");
        if (caller?.includes("/modules/hit-locations/")) globalThis.collections.push(new WeakRef(made));
        return made;
      },
    });
  }
}
