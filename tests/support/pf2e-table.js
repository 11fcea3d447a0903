import { openTable } from "./open-table.js";

/** A d20 that lands on each part of the shipped humanoid. */
export const AT = { leg: 1, chest: 10, arm: 15, head: 20 };

const part = (id, name, region, rolls) => ({ id, name, like: region, region, rolls, aim: -2, multiplier: 1 });

/** The settings for a d6 body whose head, on a 1, has these effects and other fields. */
export function bodyWith(effects, head = {}) {
  const parts = [
    { ...part("head", "Head", "head", [1, 1]), effects, ...head },
    part("body", "Body", "chest", [2, 4]),
    part("legs", "Legs", "leg", [5, 6]),
  ];
  const plan = { id: "own-mine", name: "Mine", ruleset: "house", races: [], parts };
  return { plans: { version: 1, plans: [plan] }, "house-plan": plan.id, "house-locate": "all" };
}

/** The imitation of pf2e, with the steps of its own game. No setting is changed unless `settings` does. */
export async function openPf2e(settings = {}, options = {}) {
  const { table, gm, player } = await openTable({ system: "pf2e", settings, ...options });
  const newest = (test) => gm.game.messages.contents.findLast(({ flags }) => flags.pf2e && test(flags.pf2e));
  const press = (tab, message, data, dice) =>
    tab.act(() => tab.track(tab.client.host.cardButton(tab.client, { messageId: message.id, ...data })), dice);
  const game = {
    table,
    gm,
    player,
    newest,
    hp: (name) => table.sheet(name).system.attributes.hp,
    wounds: (name) => gm.api.wounds(gm.token(name).uuid),
    /** The names of an actor's conditions and effects, in alphabetical order. */
    items: (name) =>
      gm.client.host
        .effectItems(gm.actor(name))
        .map(({ item }) => item.name)
        .sort(),
    /** Each hit that has a card, with the game system's numbers. */
    located: () =>
      table.flagged("card").flatMap(({ data }) =>
        (data.dismissed ? [] : (data.shots ?? [])).map(({ target, damage, dealt, damageTypes }) => ({
          victim: target.name,
          amount: Number(damage),
          critical: dealt?.critical,
          types: damageTypes,
        })),
      ),
    /** Rolls to hit, and then the damage. */
    async roll(attacker, weapon, target, dice = {}, choices = {}) {
      const tab = attacker === "Fighter" ? player : gm;
      await tab.act(() => tab.attackFromSheet(attacker, weapon, [target], choices), { d20: 12, ...dice });
      const item = tab.actor(attacker).items.getName(weapon);
      if (!item.system.save) await tab.act(() => tab.client.host.damage(tab.client, item.parent, item, choices));
    },
    /** Selects victims, and presses a button of the newest damage roll, or of `message`. */
    async apply(victims, { dice, tab = gm, message, ...button } = {}) {
      await tab.select(...[victims].flat());
      const roll = message ?? newest(({ context }) => !context || context.type === "damage-roll");
      await press(tab, roll, { action: "applyDamage", ...button }, dice);
    },
    /** The Fighter's longsword deals `d8` + 3 to Orc 1, and the GM applies it. `dice` are for the location. */
    async strike(d8, dice, { d20 = 12, victim = "Orc 1" } = {}) {
      await game.roll("Fighter", "Longsword", victim, { d20, d8 });
      await game.apply(victim, { dice });
    },
    /** The system's own undo, on its newest message of damage. */
    revert: (tab = gm) =>
      press(
        tab,
        newest(({ appliedDamage }) => appliedDamage),
        { action: "revertDamage" },
      ),
  };
  return game;
}
