export interface Status {
  id: string;
  /** The id of its effect, where the game system fixes one. */
  _id?: string;
  name: string;
  img: string;
  /** Further statuses that its effect has. */
  statuses?: string[];
}

export function status(id: string, name: string, icon: string): Status {
  return { id, name, img: `icons/svg/${icon}.svg` };
}

export const CORE_STATUSES = [
  status("dead", "Dead", "skull"),
  status("unconscious", "Unconscious", "unconscious"),
  status("sleep", "Asleep", "sleep"),
  status("stun", "Stunned", "daze"),
  status("prone", "Prone", "falling"),
  status("restrain", "Restrained", "net"),
  status("paralysis", "Paralysed", "paralysis"),
  status("blind", "Blind", "blind"),
  status("deaf", "Deaf", "deaf"),
  status("silence", "Silenced", "silenced"),
  status("fear", "Frightened", "terror"),
  status("burning", "Burning", "fire"),
  status("shock", "Shocked", "lightning"),
  status("bleeding", "Bleeding", "blood"),
  status("poison", "Poisoned", "poison"),
  status("invisible", "Invisible", "invisible"),
];

/** v14's list is an array that can also be read and written by status id. */
export function keyedById(statuses: Status[]): Status[] {
  const indexOf = (key: string | symbol): number => statuses.findIndex(({ id }) => id === key);
  return new Proxy(statuses, {
    get: (list, key): unknown => (key in list ? Reflect.get(list, key) : list[indexOf(key)]),
    has: (list, key) => key in list || indexOf(key) >= 0,
    set(list, key, value): boolean {
      if (typeof key === "symbol" || /^(\d+|length)$/.test(key)) return Reflect.set(list, key, value);
      return Reflect.set(list, indexOf(key) < 0 ? list.length : indexOf(key), value);
    },
  });
}
