import { type ActorDoc, type TokenDoc, valueAt } from "../foundry/documents.ts";
import { visibleToken } from "../foundry/float-text.ts";
import { listen } from "../foundry/hooks.ts";
import { localize } from "../foundry/language.ts";
import { currentRuleset, setting } from "../foundry/settings.ts";
import { planOf } from "../adapters/body.ts";
import { conditionIcon, conditionName, coverOf, conditionDetail, partOfCause } from "../referee/read.ts";
import { harmOf, hindrances } from "../rules/conditions/state.ts";
import { presetOf } from "../rules/attack/cover.ts";
import { ifKnown } from "../rules/values/field.ts";
import { text } from "../rules/values/text.ts";
import { bodyPicker } from "./diagram/body-picker.ts";
import { healthView } from "./diagram/wound-marks.ts";
import { knownHarm, tokenName } from "./secrets.ts";
import { hoverTemplate } from "./templates.ts";
import { EFFECT_HOOKS } from "./windows/panel.ts";

/** The pixels between the panel and its token, or the edge of the page. */
const GAP = 10;

let shown: { token: foundry.canvas.placeables.Token.Implementation; close: () => void } | undefined;

function markupFor(token: TokenDoc, actor: ActorDoc): string {
  const { plan } = planOf(currentRuleset(), actor);
  const hidden = coverOf(token, plan);
  const preset = presetOf(plan, hidden);
  const harm = knownHarm(actor, plan);
  const withNumbers = harm?.shown === "numbers";
  const active = harm ? (withNumbers ? harmOf : hindrances)(harm.state) : [];
  return hoverTemplate({
    name: localize(tokenName(token)),
    health: healthView(actor, plan),
    body: { ...bodyPicker(plan, ({ id }) => ({ tone: hidden.includes(id) ? "covered" : "open" }), actor), badges: [] },
    cover: hidden.length > 0 && localize(preset ? text(`cover.preset.${preset}`) : text("picker.covered")),
    conditions: active.map((each) => {
      const detail = withNumbers ? conditionDetail(each) : undefined;
      return {
        icon: conditionIcon(each.condition, partOfCause(actor, each.mainCause)),
        name: localize(conditionName(each.mainCause)),
        detail: detail && localize(detail),
      };
    }),
  });
}

/** Beside the token, on the side that has room. */
function place(
  panel: HTMLElement,
  { center, document: { x, y } }: foundry.canvas.placeables.Token.Implementation,
): void {
  const middle = canvas.clientCoordinatesFromCanvas(center);
  const reach = Math.abs(middle.x - canvas.clientCoordinatesFromCanvas({ x, y }).x) + GAP;
  const { offsetWidth: width, offsetHeight: height } = panel;
  const page = document.documentElement;
  const left = middle.x + reach + width + GAP > page.clientWidth ? middle.x - reach - width : middle.x + reach;
  panel.style.left = `${Math.max(GAP, left)}px`;
  panel.style.top = `${Math.max(GAP, Math.min(middle.y - height / 2, page.clientHeight - height - GAP))}px`;
}

function hide(): void {
  shown?.close();
  shown = undefined;
}

function show(token: foundry.canvas.placeables.Token.Implementation): void {
  const { document: hitRef, actor } = token;
  if (!actor || !visibleToken(hitRef)) return;
  const markup = ifKnown(() => markupFor(hitRef, actor));
  if (markup === undefined) return;
  const panel = Object.assign(document.createElement("aside"), { className: "hitloc hitloc-hover", innerHTML: markup });
  document.body.append(panel);
  place(panel, token);

  const stops = [
    listen(["canvasPan", "canvasTearDown"], hide),
    listen(["deleteToken"], ({ uuid }: TokenDoc) => {
      if (uuid === hitRef.uuid) hide();
    }),
    listen(["updateToken"], ({ uuid }: TokenDoc, changed: object) => {
      if (uuid === hitRef.uuid && ["x", "y", "hidden", "disposition"].some((field) => field in changed)) hide();
    }),
    listen(["updateActor", ...EFFECT_HOOKS], (subject: object) => {
      if (![valueAt(subject, "uuid"), valueAt(subject, "parent.uuid")].includes(actor.uuid)) return;
      if (!visibleToken(hitRef)) {
        hide();
        return;
      }
      panel.innerHTML = ifKnown(() => markupFor(hitRef, actor)) ?? "";
      place(panel, token);
    }),
  ];
  // A press begins a drag or opens the token's HUD, and the panel would be in the way of both.
  document.addEventListener("pointerdown", hide, true);
  const close = (): void => {
    for (const stop of stops) stop();
    document.removeEventListener("pointerdown", hide, true);
    panel.remove();
  };
  shown = { token, close };
}

/** Shows a small body beside the token that is pointed at. Nothing else is listened to until then. */
export function onHoverToken(token: foundry.canvas.placeables.Token.Implementation, isHovered: boolean): void {
  if (isHovered || shown?.token === token) hide();
  if (isHovered && setting("hoverBody")) show(token);
}
