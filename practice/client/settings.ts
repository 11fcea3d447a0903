import { copyOf, type Data } from "../shared/data.ts";
import type { SettingWrite } from "../shared/protocol.ts";
import type { Client } from "./client.ts";
import { strict } from "./strict.ts";

export interface Setting {
  namespace: string;
  key: string;
  name?: string;
  hint?: string;
  scope?: "client" | "world" | "user";
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: Record<string, string>;
  requiresReload?: boolean;
  onChange?: (value: unknown) => void;
}

export interface Menu {
  name?: string;
  label?: string;
  hint?: string;
  icon?: string;
  restricted?: boolean;
  type: new () => { render(force: boolean): unknown };
}

export class Settings {
  readonly settings = new Map<string, Setting>();
  readonly menus = new Map<string, Menu>();
  /** Only the world's, and only to read a stored value as text. */
  readonly storage = new Map([
    ["world", strict("WorldSettings", { getItem: (key: string): string | null => this.#saved(key) })],
  ]);
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  register(namespace: string, key: string, setting: Partial<Setting>): void {
    this.settings.set(`${namespace}.${key}`, { scope: "client", ...setting, namespace, key });
  }

  registerMenu(namespace: string, key: string, menu: Menu): void {
    this.menus.set(`${namespace}.${key}`, menu);
  }

  get(namespace: string, key: string): unknown {
    const setting = this.#registered(namespace, key);
    const text = setting.scope === "client" ? this.#stored(setting) : undefined;
    const value: unknown = text ? JSON.parse(text) : this.#client.store.data.settings[this.#address(setting)];
    return copyOf(value === undefined ? setting.default : value);
  }

  async set(namespace: string, key: string, value: unknown, options: Data = {}): Promise<unknown> {
    const setting = this.#registered(namespace, key);
    if (value === undefined) throw new Error(`The setting ${namespace}.${key} cannot be undefined.`);
    const text = JSON.stringify(value);
    if (text === this.#stored(setting)) return value;
    if (setting.scope === "client") {
      this.#client.connection.storage.set(this.#address(setting), text);
      this.#announce(setting);
    } else await this.#client.write({ action: "update", type: "Setting", key: this.#address(setting), value, options });
    return value;
  }

  _receive(write: SettingWrite, userId: string): void {
    const { store, hooks } = this.#client;
    const before = store.data.settings[write.key];
    store.apply(write);
    if (write.key === "core.time") {
      hooks.callAll("updateWorldTime", write.value, Number(write.value) - Number(before ?? 0), write.options, userId);
    }
    for (const setting of this.settings.values()) if (this.#address(setting) === write.key) this.#announce(setting);
    this.#client.changed();
  }

  #saved(key: string): string | null {
    const value = this.#client.store.data.settings[key];
    return value === undefined ? null : JSON.stringify(value);
  }

  #announce(setting: Setting): void {
    try {
      setting.onChange?.(this.get(setting.namespace, setting.key));
    } catch (error) {
      console.error(error);
    }
  }

  #address({ namespace, key, scope }: Setting): string {
    return `${namespace}.${key}${scope === "user" ? `@${this.#client.user.id}` : ""}`;
  }

  #stored(setting: Setting): string | undefined {
    const { connection, store } = this.#client;
    const address = this.#address(setting);
    return setting.scope === "client" ? connection.storage.get(address) : JSON.stringify(store.data.settings[address]);
  }

  #registered(namespace: string, key: string): Setting {
    const setting = this.settings.get(`${namespace}.${key}`);
    if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting.`);
    return setting;
  }
}
strict("game.settings", Settings.prototype);
