import type { ActiveEffect, Actor, Item } from "../client/actor.ts";
import type { Client } from "../client/client.ts";
import { audienceOf } from "../client/message.ts";
import { strict } from "../client/strict.ts";
import { getProperty } from "../shared/data.ts";
import { html, type Markup } from "../shared/html.ts";
import type { Field, RollChoices, Sheet } from "../worlds/host.ts";
import { attempt, find, formObject, iconButton, onClick, paint, redrawOnChange } from "./dom.ts";

type Handler = (event: Event, target?: HTMLElement) => unknown;

interface HeaderControl {
  label: string;
  icon: string;
  action?: string;
  class?: string;
  visible?: boolean | (() => boolean);
  onClick?: Handler;
  onclick?: Handler;
}

/** Asks the module for header controls, in the way of the system's sheet class. */
function headerControls(client: Client, actor: Actor): (HeaderControl & { run: Handler })[] {
  const controls: HeaderControl[] = [];
  const actions: Record<string, Handler> = {};
  const app = strict("ActorSheet", { actor, document: actor, options: { actions } });
  const legacy = client.host.sheetVersion === 1;
  const hooks = legacy
    ? ["getActorSheetHeaderButtons"]
    : ["ActorSheetV2", "DocumentSheetV2", "ApplicationV2"].map((name) => `getHeaderControls${name}`);
  for (const hook of hooks) client.hooks.callAll(hook, app, controls);
  return controls
    .filter(({ visible }) => (typeof visible === "function" ? visible() : visible !== false))
    .map((control) => {
      const direct = legacy ? control.onclick : client.version.headerOnClick ? control.onClick : undefined;
      return {
        ...control,
        run: (event, target) => (direct ?? actions[control.action ?? ""])?.call(app, event, target),
      };
    });
}

function field(document: Actor | Item, { label, path, max }: Field): Markup {
  const value = String(getProperty(document, path));
  return html`<label>
    ${label}
    <input type="number" data-uuid="${document.uuid}" data-path="${path}" value="${value}" aria-label="${label}" />
    ${max !== undefined && `/ ${max}`}
  </label>`;
}

function weaponRow({ item, detail, shots = 1, burst, careful, dial }: Sheet["weapons"][number]): Markup {
  const counts = Array.from({ length: shots }, (_, index) => html`<option value="${index + 1}">×${index + 1}</option>`);
  return html`<li class="weapon" data-item-id="${item.id}">
    <span class="name"><span>${item.name}</span> <small>${detail}</small></span>
    ${dial && field(item, dial)} ${burst && html`<label><input type="checkbox" name="burst" /> Burst</label>`}
    ${careful && html`<label><input type="checkbox" name="careful" /> Careful aim</label>`}
    ${
      shots > 1 &&
      html`<select name="shots" data-dtype="Number" aria-label="Shots with ${item.name}">
        ${counts}
      </select>`
    }
    <button type="button" class="primary" data-do="attack" aria-label="Attack with ${item.name}">Attack</button>
    ${iconButton(`Damage with ${item.name}`, "fa-solid fa-burst", "damage")}
  </li>`;
}

/** The sheet of the selected token, or else of the user's character. */
export function showSheet(client: Client): void {
  const { host, canvas, user, i18n } = client;
  const root = find("#sheet");
  const modifier = find("[name=modifier]", root) as HTMLInputElement;
  let actor: Actor | null = null;
  let controls: ReturnType<typeof headerControls> = [];
  const effectsOf = (owner: Actor): (ActiveEffect | Item)[] => [
    ...owner.effects,
    ...owner.items.contents.flatMap(({ effects }) => effects.contents),
    ...(host.effectItems?.(owner).map(({ item }) => item) ?? []),
  ];
  modifier.valueAsNumber = host.openingModifier ?? 0;
  if (host.lacksModifier) (modifier.closest("label") ?? modifier).style.display = "none";

  redrawOnChange(client, () => {
    const shown = canvas.tokens.controlled.at(-1)?.actor ?? user.character;
    if (shown !== actor) controls = shown ? headerControls(client, shown) : [];
    actor = shown;
    root.classList.toggle("empty", !shown);
    root.dataset.actorUuid = shown?.uuid ?? "";
    if (!shown) return;
    const { health, stats, speed, weapons } = host.sheet(shown);
    const buttons = controls.map(
      (control, index) =>
        html`<button type="button" class="header-control ${control.class}" data-control="${index}">
          <i class="${control.icon}" inert></i> ${i18n.localize(control.label)}
        </button>`,
    );
    const checks = Object.entries(stats).map(
      ([stat, score]) =>
        html`<button type="button" data-do="check" data-stat="${stat}" title="Roll a check">
          ${stat.toUpperCase()} <b>${score}</b>
        </button>`,
    );
    const effects = effectsOf(shown).map(
      (effect) =>
        html`<li data-effect-id="${effect.id}">
          ${effect.img && html`<img src="${effect.img}" alt="" />`} <span>${effect.name}</span>
          ${iconButton(`Remove ${effect.name}`, "fa-solid fa-xmark", "removeEffect")}
        </li>`,
    );
    paint(
      find("header", root),
      html`<img src="${shown.img}" alt="" />
        <h2>${shown.token?.name ?? shown.name}</h2>
        ${buttons}`,
    );
    paint(
      find(".health", root),
      html`${health.map((entry) => field(shown, entry))}
      ${speed !== undefined && html`<span class="speed">Speed ${speed} ft</span>`}`,
    );
    paint(
      find(".checks", root),
      html`${checks} ${iconButton("Initiative", "fa-solid fa-stopwatch", "initiative")}
      ${"rest" in host && iconButton("Long Rest", "fa-solid fa-bed", "rest")}`,
    );
    paint(find(".effects", root), html`${effects}`);
    paint(find(".weapons", root), html`${weapons.map(weaponRow)}`);
    find(".tip", root).textContent = weapons.length > 0 ? host.tip : "";
  });

  const choices = (): RollChoices => ({ audience: audienceOf(client), modifier: modifier.valueAsNumber || 0 });
  const withWeapon =
    (kind: "attack" | "damage") =>
    (button: HTMLElement): unknown => {
      const row = button.closest(".weapon") as HTMLElement;
      const weapon = actor?.items.get(row.dataset.itemId);
      return actor && weapon && host[kind](client, actor, weapon, { ...choices(), ...formObject(row) });
    };
  onClick(client, root, {
    attack: withWeapon("attack"),
    damage: withWeapon("damage"),
    check: ({ dataset }) => actor && host.check(client, actor, dataset.stat ?? "", choices()),
    initiative: () => actor && host.initiative(client, actor, choices()),
    rest: () => actor && host.rest?.(client, actor),
    removeEffect: (button) =>
      actor &&
      effectsOf(actor)
        .find(({ id }) => id === button.closest("li")?.dataset.effectId)
        ?.delete(),
  });
  root.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLElement>("[data-control]");
    if (button) controls[Number(button.dataset.control)]?.run(event, button);
  });
  root.addEventListener("change", (event) => {
    const { dataset, value } = event.target as HTMLInputElement;
    const document = client.database.find(dataset.uuid ?? "");
    const path = dataset.path ?? "";
    if (!document || value === "") return;
    attempt(client, () =>
      document.update({ [path]: typeof getProperty(document, path) === "string" ? value : Number(value) }),
    );
  });
}
