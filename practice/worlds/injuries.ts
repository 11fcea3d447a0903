import type { Data } from "../shared/data.ts";
import { idOf } from "../shared/protocol.ts";
import type { Host } from "./host.ts";

const PACK = "world.injuries";

/** What makes an item count in one game system. */
type Workings = (name: string, img: string) => Data;

/** An item whose Active Effect passes to its owner. */
export function withEffect(type: string, key: string, value: number): Workings {
  const changes = [{ key, mode: 2, value: String(value) }];
  return (name, img) => ({ type, effects: [{ _id: idOf(name), name, img, transfer: true, changes }] });
}

/** What a GM has made for a house rule: two items and a table in the world, and an item and a table in a compendium. */
export function injuries(slows: Workings, hinders: Workings): Host["world"] {
  const item = (name: string, icon: string, workings: Workings): Data => {
    const img = `icons/svg/${icon}.svg`;
    return { _id: idOf(name), name, img, folder: null, sort: 0, ownership: { default: 0 }, ...workings(name, img) };
  };
  const limp = `Compendium.${PACK}.Item.${idOf("Limp")}`;
  const results = [
    { name: "Scar", description: "<p>It will make a good story.</p>", range: [1, 2] },
    { name: "Torn knee", description: `<p>You have a @UUID[${limp}]{Limp} until it is set.</p>`, range: [3, 4] },
    { type: "document", name: "Rattled", documentUuid: `Item.${idOf("Rattled")}`, range: [5, 5] },
    {
      name: "Deep ache",
      description: '<p>Something is wrong inside.</p><section class="secret"><p>It festers.</p></section>',
      range: [6, 6],
    },
  ];
  const table = (name: string): Data => ({ _id: idOf(name), name, formula: "1d6", results });
  return {
    Item: [
      item("Hobbled", "downgrade", slows),
      item("Rattled", "daze", hinders),
      { ...item("Limp", "falling", slows), pack: PACK },
    ],
    RollTable: [table("Lingering Injuries"), { ...table("Old Wounds"), pack: PACK }],
  };
}
