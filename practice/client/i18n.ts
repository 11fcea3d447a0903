import { type Data, getProperty } from "../shared/data.ts";
import { strict } from "./strict.ts";

export class Localization {
  readonly lang = "en";
  translations: Data = {};

  has(key: string): boolean {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key: string): string {
    return this.has(key) ? (getProperty(this.translations, key) as string) : key;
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
