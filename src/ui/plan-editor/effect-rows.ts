// The old editor's way into the effects, until it embeds `EffectList`.
import type { Draft } from "../../rules/own-plans/draft.ts";
import type { OnInput } from "../windows/panel.ts";
import { EffectList, type EffectsView } from "./effect-list.ts";

export type { EffectsView };

export function addEffect(..._: unknown[]): string {
  return "addEffect-any";
}

export function effectsView(draft: Draft, _: unknown, onInput: OnInput, _onChoice: (focus: string) => void): EffectsView {
  return new EffectList({ draft: () => draft, part: () => undefined, onInput, changed: () => Promise.resolve() }).view();
}
