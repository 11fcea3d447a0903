import type { TextKey } from "./text.ts";

type KindIn<Key> = string extends Key ? string : Key extends `itemKind.${infer Kind}` ? Kind : never;

/** Whatever the language file labels as `itemKind.<kind>`. */
export type ItemKind = KindIn<TextKey>;

/** Something that a sheet tells of an item only through its name. The GM's answer comes before the guess. */
export interface NameQuestion<Kind extends ItemKind = ItemKind> {
  /** Tells apart the questions that one name may raise. */
  id: string;
  name: string;
  kinds: readonly Kind[];
  guess: Kind;
}
