import type { Client } from "../client/client.ts";
import type { Combat } from "../client/combat.ts";
import { html, type Markup } from "../shared/html.ts";
import { find, iconButton, onClick, paint, redrawOnChange } from "./dom.ts";

function buttons({ user }: Client, combat: Combat | null): Markup[] {
  const next = iconButton("Next Turn", "fa-solid fa-forward-step", "nextTurn", "primary");
  if (!user.isGM) return combat?.combatant?.isOwner ? [next] : [];
  if (!combat?.started) return [html`<button type="button" data-do="start">Begin Combat</button>`];
  return [
    iconButton("End Combat", "fa-solid fa-flag", "end"),
    iconButton("Previous Round", "fa-solid fa-backward-fast", "previousRound"),
    iconButton("Next Round", "fa-solid fa-forward-fast", "nextRound"),
    next,
  ];
}

/** A new combat takes in the selected tokens if there are several, and otherwise all. */
async function start(client: Client): Promise<void> {
  const { scene, tokens } = client.canvas;
  const fighters = tokens.controlled.length > 1 ? tokens.controlled : tokens.placeables;
  const combatants = fighters.map(({ id, document }, index) => ({
    tokenId: id,
    sceneId: scene?.id,
    actorId: document.actorId,
    initiative: fighters.length - index,
  }));
  if (!client.combat) await client.database.classes.Combat.create({ scene: scene?.id, active: true, combatants });
  await client.combat?.startCombat();
}

export function showTracker(client: Client): void {
  const root = find("#combat");
  find("header", root).classList.add("combat-tracker-header");
  let drawn: Element | null = null;
  redrawOnChange(client, () => {
    const { combat } = client;
    const acting = combat?.combatant;
    const turns = combat?.turns.filter(({ token }) => client.user.isGM || !token?.hidden) ?? [];
    const rows = turns.map(
      (combatant) =>
        html`<li class="combatant ${combatant === acting && "active"} ${combatant.isDefeated && "defeated"}">
          ${combatant.name}
        </li>`,
    );
    paint(
      find("header", root),
      html`<h2>${combat?.started ? `Round ${combat.round}` : "No combat"}</h2>
        ${buttons(client, combat)}`,
    );
    paint(find("ol", root), html`${rows}`);
    // What a module added to the header is lost with each new drawing of it, as in Foundry.
    const heading = find("h2", root);
    if (heading !== drawn) client.hooks.callAll("renderCombatTracker", { element: root }, root, {}, {});
    drawn = heading;
  });
  onClick(client, root, {
    start: () => start(client),
    end: () => client.combat?.delete(),
    nextTurn: () => client.combat?.nextTurn(),
    nextRound: () => client.combat?.nextRound(),
    previousRound: () => client.combat?.previousRound(),
  });
}
