import * as v from "valibot";

/** A sentence in no language yet, so that each viewer reads a stored card in their own. */
export interface Text {
  key: string;
  data?: Record<string, Phrase> | undefined;
}

/** A plain string is somebody's own words, such as a name, and is shown as typed. */
export type Phrase = Text | string | number;

export const Phrase: v.GenericSchema<Phrase> = v.lazy(() => v.union([v.string(), v.number(), Text]));
export const Text: v.GenericSchema<Text> = v.object({
  key: v.string(),
  data: v.optional(v.record(v.string(), Phrase)),
});

export function say(key: string, data?: Record<string, Phrase>): Text {
  return data ? { key, data } : { key };
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/** Something that a user asked for cannot be done; `text` tells them why. */
export class Refusal extends Error {
  readonly text: Text;

  constructor(key: string, data?: Record<string, Phrase>) {
    super(data ? `${key} ${JSON.stringify(data)}` : key);
    this.text = say(key, data);
  }
}
