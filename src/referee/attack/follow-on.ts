// An explosion or a fall that a hit brings is a hurt, on a card of its own.

import { audienceOf } from "../../foundry/chat.ts";
import { findToken, type TokenDoc } from "../../foundry/documents.ts";
import { localize } from "../../foundry/language.ts";
import { unitsOf } from "../../foundry/units.ts";
import { RANDOM_PART } from "../../rules/hurt.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { conditionById, rulesetById } from "../../rules/rulesets.ts";
import { text } from "../../rules/text.ts";
import { hitsOf, victimOf } from "../card/card.ts";
import { openCard } from "../card/open.ts";
import type { Attack } from "../card/read-attack.ts";
import { asAttack } from "../card/read-hurt.ts";
import { conditionName } from "../victim/labels.ts";
import { inHandOf, weaponsOf } from "../victim/weapons.ts";
import { saveCard } from "../writer/messages.ts";
import { followUp, makeCard } from "./make-card.ts";
import { withdraw } from "./second-chances.ts";

/** The blast of a weapon that the sheet does not know reaches only its wielder, until the GM widens it. */
const UNKNOWN_RADIUS = 1;

function explosion(ruleset: Ruleset, token: TokenDoc, name: string, id: string | undefined): Attack {
  const { actor } = token;
  const weapon = actor ? weaponsOf(ruleset, actor, inHandOf(actor)).find((each) => each.id === id) : undefined;
  const radius = weapon && ruleset.hurtOf?.(weapon.values)?.radius;
  // The dice of a gun are its bullet's, so the card asks for those of its blast.
  if (!radius) return asAttack(name, undefined, { radius: UNKNOWN_RADIUS }, [token.uuid]);
  return asAttack(weapon.name || name, weapon.charge, { radius }, [token.uuid]);
}

function fall(ruleset: Ruleset, token: TokenDoc, name: string): Attack {
  const height = Math.round(token._source.elevation * (token.parent ? unitsOf(token.parent, ruleset.unit) : 1));
  const { damage, part = RANDOM_PART } = ruleset.fall?.(height) ?? {};
  return {
    ...asAttack(name, damage, { part }, [token.uuid]),
    remarks: [{ about: "weapon", text: text("doubt.fall", { height }) }],
  };
}

/** Posts the cards that a card's events call for, and withdraws those whose event was undone. */
export async function followEvents(id: string): Promise<void> {
  if (!game.messages.has(id)) return;
  const open = openCard(id);
  const { card, message } = open;
  const { follows } = card;
  const events = hitsOf(card).flatMap((placed) =>
    placed.hit.outcomes.flatMap(({ brought }) =>
      brought.flatMap(({ card: next, condition, weapon }) => (next ? { placed, next, condition, weapon } : [])),
    ),
  );
  const due = events.map(({ next }) => next);
  if (card.operations.length > 0 || due.join() === follows.join()) return;

  for (const gone of follows.filter((each) => !due.includes(each) && game.messages.has(each)))
    await withdraw(gone, openCard(gone).card);
  for (const { placed, next, condition, weapon } of events.filter((each) => !follows.includes(each.next))) {
    const token = findToken(victimOf(placed)?.token);
    if (!token || game.messages.has(next)) continue;
    const isFall = conditionById(condition).hurts === "fall";
    const attack = (isFall ? fall : explosion)(
      rulesetById(card.ruleset),
      token,
      localize(conditionName({ condition })),
      weapon,
    );
    // A flier may yet drink a potion, so a fall waits for the GM even in automatic mode.
    const origin = {
      roller: game.user,
      audience: audienceOf(message),
      card: { ruleset: card.ruleset, options: card.options, late: isFall },
    };
    await makeCard(next, [attack], origin);
    await followUp(next);
  }
  await saveCard({ ...open, card: { ...card, follows: due } });
}
