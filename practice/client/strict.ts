/** Names that promises, JSON, template engines and test runners ask of any object. */
const PROBES = /^(then|toJSON|toHTML|nodeType|tagName|hasAttribute|asymmetricMatch|inspect|length|[_$@].*)$/;

export function notModelled(what: string): never {
  throw new Error(`The practice table does not model ${what}.`);
}

/** Makes reading a property that the object lacks an error. On a prototype, it covers every instance. */
export function strict<T extends object>(name: string, object: T): T {
  const guard = new Proxy(
    {},
    {
      get(target, key, receiver: object): unknown {
        if (typeof key === "symbol" || key in target || PROBES.test(key)) return Reflect.get(target, key, receiver);
        return notModelled(`${receiver === object ? name : receiver.constructor.name}.${key}`);
      },
    },
  );
  return Object.setPrototypeOf(object, guard) as T;
}
