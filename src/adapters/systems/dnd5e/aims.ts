import type { Aims } from "../../adapter.ts";
import { at } from "../../reading/sheet.ts";
import { on } from "./documents.ts";

/** Among a roll's options, it says that the roll holds an aim's penalty. */
const AIMED = "hitLocationsAim";

export function watchAttacks(aims: Aims): void {
  on("dnd5e.preRollAttack", ({ subject, rolls: [roll] = [] }) => {
    const aim = subject?.actor ? aims.of(subject.actor) : undefined;
    // A module that rolls again may pass the same configuration a second time.
    if (!aim || !roll || at(roll, `options.${AIMED}`)) return;
    if (aim.penalty !== 0) roll.parts = [...(roll.parts ?? []), String(aim.penalty)];
    Object.assign((roll.options ??= {}), { [AIMED]: true }, aim.disadvantage && { disadvantage: true });
  });
  // The roll's dialog can be cancelled, so the aim is spent only here.
  on("dnd5e.rollAttack", ([roll], { subject }) => {
    if (subject?.actor) void aims.rolled(subject.actor, at(roll, `options.${AIMED}`) === true);
  });
}
