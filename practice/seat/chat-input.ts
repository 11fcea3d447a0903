import type { Client } from "../client/client.ts";
import { addressedTo, audienceOf } from "../client/message.ts";
import type { Audience } from "../client/versions.ts";
import { escapeHTML, html } from "../shared/html.ts";
import { attempt, find, paint } from "./dom.ts";

const AUDIENCES: Record<Audience, string> = { public: "Public", gm: "To GM", blind: "Blind", self: "Self" };

// prettier-ignore
const ROLL_COMMANDS: Record<string, Audience | "current"> = {
  r: "current", roll: "current", pr: "public", publicroll: "public", gmr: "gm", gmroll: "gm",
  br: "blind", blindroll: "blind", sr: "self", selfroll: "self",
};

async function send(client: Client, text: string): Promise<unknown> {
  const { ChatMessage } = client.database.classes;
  const speaker = ChatMessage.getSpeaker();
  const [, command, formula = "", flavor = ""] = /^\/(\w+)([^#]*)#?(.*)$/.exec(text) ?? [];
  if (!command) return ChatMessage.create({ speaker, content: escapeHTML(text) });
  const audience = ROLL_COMMANDS[command.toLowerCase()];
  if (!audience) throw new Error(`/${command} is not a valid chat command.`);
  const roll = await new client.Roll(formula.trim()).evaluate();
  const privacy = addressedTo(client, audience === "current" ? audienceOf(client) : audience);
  return ChatMessage.create({ speaker, flavor: flavor.trim(), content: String(roll.total), rolls: [roll], ...privacy });
}

export function showChatInput(client: Client): void {
  const { settings, version } = client;
  const form = find("#chat-form");
  const input = find("input", form) as HTMLInputElement;
  const select = find("select", form) as HTMLSelectElement;
  paint(
    select,
    html`${Object.entries(AUDIENCES).map(([value, label]) => html`<option value="${value}">${label}</option>`)}`,
  );
  select.value = audienceOf(client);
  select.addEventListener("change", () => {
    const mode = Object.keys(version.modes).find((key) => version.modes[key] === select.value);
    attempt(client, () => settings.set("core", version.modeKey, mode));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) attempt(client, () => send(client, text));
  });
}
