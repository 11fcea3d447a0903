import { type Data, getProperty } from "../shared/data.ts";
import { strict } from "./strict.ts";

function stringIn(strings: Data, key: string): string | undefined {
  const found = getProperty(strings, key);
  return typeof found === "string" ? found : undefined;
}

export class Localization {
  lang = "en";
  translations: Data = {};
  /** English, for a key that the language lacks. */
  _fallback: Data = {};

  has(key: string, fallback = true): boolean {
    return (stringIn(this.translations, key) ?? (fallback ? stringIn(this._fallback, key) : undefined)) !== undefined;
  }

  localize(key: string): string {
    return stringIn(this.translations, key) ?? stringIn(this._fallback, key) ?? key;
  }

  /** Escapes nothing, and prints "undefined" for a missing value. */
  format(key: string, data: Data = {}): string {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name: string) => String(data[name]));
  }

  getListFormatter(options: Intl.ListFormatOptions = {}): Intl.ListFormat {
    return new Intl.ListFormat(this.lang, options);
  }
}
strict("game.i18n", Localization.prototype);
