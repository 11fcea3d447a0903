import { idOf } from "../../../practice/shared/protocol.ts";
import { hitsOf } from "./model/model.js";

const among = (list, pick) => list[pick % list.length];
const hitOn = (card, id) => hitsOf(card).find(({ hit }) => hit.id === id)?.hit;
const isTouched = ({ wound, outcomes }) => wound !== undefined || outcomes.length > 0;
const lands = ({ strike, part, skipped }) => (strike.outcome === "hit" || part !== undefined) && !skipped;

/** Every button that a hit might have, for before the card has stored which it has. */
const KEYS = "damage dazed prone numbed dropped dead critical-unconscious blinded stunned item-0".split(" ");

/** A step on one hit from a GM's tab. It prefers a hit that `suits`, and now and then takes any. */
function onHit(suits, act) {
  return async (game, [which, tab, ...picks], arm) => {
    const all = game.table.flagged("card").flatMap(({ id, data }) => hitsOf(data).map((each) => ({ ...each, id })));
    const suited = all.filter(({ hit }) => suits(hit));
    const { id, shot, hit } = among(suited.length > 0 && tab % 10 > 0 ? suited : all, which) ?? {};
    if (!hit || (suited.length === 0 && which % 2 === 0)) return ACTIONS.attack(game, [which, tab, ...picks], arm);
    await arm();
    const gm = among(game.gms, tab);
    if (gm) act({ game, gm, shot, hit, on: { card: id, hit: hit.id } }, picks);
  };
}

/** Gets a hit ready to apply, and often makes it a heavy one. */
function prepare(game, gm, { strike: { choices }, pick }, on, [one, other]) {
  const correct = (what, value) => game.ask(gm, { action: "correct", ...on, what, value });
  if (choices.length > 1 && !pick) game.ask(gm, { action: "bump", ...on, part: among(choices, one) });
  if (other % 4 === 0) return;
  correct("part", among(game.world.rules.parts, one + (other >> 1)));
  correct("damage", game.world.heavy + ((one * 7 + other) % 26));
}

/** A hand on the sheet races any write to it, in Foundry too, so the table settles first. */
export async function editSheet(game, [who, which, amount], arm) {
  const { model } = game;
  const afflicted = model.victims.filter((each) => model.conditionsOf(each).length > 0);
  const victim = among(arm && afflicted.length > 0 ? afflicted : model.victims.slice(0, 3), who);
  const cells = Object.entries(victim.tracks).filter(([, { item, path }]) => !item && path.startsWith("system"));
  const hurt = cells.filter(([track, { start }]) => victim.now[track] !== start);
  const [track, { path, start }] = among(arm && hurt.length > 0 ? hurt : cells, which);
  const wound = start > 0 ? -Math.min(amount % 60, start) : amount % (track === "damage" ? 50 : 5);
  const value = start + (arm && amount % 2 === 0 ? 0 : wound);
  const editor = victim.name === game.world.hero ? game.player : game.gms[0];
  if (arm && editor === game.player && who % 2 === 0)
    await changeTabs(game, (table) => game.gms.forEach((gm) => table.close(gm)));
  const edit = editor.actor(victim.name).update({ [path]: value }, { byHand: true });
  await game.table.clock.run(game.table.hub.latency / 2);
  await arm?.();
  game.model.editSheet(victim, track, value);
  editor.track(edit);
  await game.check();
}

async function changeTabs(game, change) {
  if (game.script.calm) return;
  if (game.table.hub.held > 0) await game.release();
  await change(game.table);
}

/** What users do. Each takes the game, four random numbers, and a function that sets the step's fault. */
export const ACTIONS = {
  async attack(game, [who, weapon, target, manner], arm) {
    const { table, world, model } = game;
    await arm();
    const tab = (who % 3 === 0 && among(game.gms, who / 3)) || game.player;
    const attacker = tab === game.player ? world.hero : world.villain;
    const others = model.victims.map(({ name }) => name).filter((name) => name !== attacker);
    // Most attacks pile onto the same few victims.
    const victim = among(target % 4 === 0 ? others : others.slice(0, tab === game.player ? 2 : 3), target >> 2);
    const name = among(world.weapons[attacker], weapon);
    if (world.sheetChoices && tab === game.player && manner % 2 === 0)
      return void tab.attackFromSheet(attacker, name, [victim], among(world.sheetChoices, manner >> 1));

    const values = among(world.values, manner >> 1);
    const victims = values.burst || values.fire === "auto" ? [victim, others[1]] : [victim];
    const declaration = {
      attacker: table.uuids(attacker).token,
      targets: victims.map((each) => table.uuids(each).token),
      weapon: name,
      ...(weapon % 3 === 0 && { damage: "5d10" }),
      values,
    };
    const request = { action: "attack", card: table.hub.randomID(), attacks: [declaration], privacy: "public" };
    game.ask(tab, request, (card) => card !== undefined);
  },

  bump: onHit(
    ({ strike, pick }) => strike.choices.length > 1 && !pick,
    ({ game, gm, hit, on }, [which, by]) => {
      const part = among(hit.strike.choices, which) ?? "head";
      game.ask(
        by % 4 ? game.player : gm,
        { action: "bump", ...on, part },
        (card) => hitOn(card, hit.id)?.pick === part,
      );
    },
  ),

  correct: onHit(
    (hit) => !isTouched(hit),
    ({ game, gm, on }, [what, value]) => {
      const layer = among(game.world.layers, value);
      const damage = { what: "damage", value: value % 7 ? value % 50 : null };
      const part = { what: "part", value: among(game.world.rules.parts, value) };
      const correction = among(
        [
          ...[damage, damage, part, part, part, part],
          { what: "layer", id: /^[A-Z]/.test(layer) ? idOf(layer) : layer, value: value % 3 === 0 },
          { what: "skipped", value: value % 2 === 0 },
        ],
        what,
      );
      game.ask(gm, { action: "correct", ...on, ...correction });
    },
  ),

  retarget: onHit(
    (hit) => !isTouched(hit),
    ({ game, gm, shot, on }, [victim]) => {
      const value = game.table.uuids(among(game.model.victims, victim).name).token;
      game.ask(gm, { action: "amend", card: on.card, shot: shot.id, what: "target", value });
    },
  ),

  apply: onHit(
    (hit) => lands(hit) && !hit.wound,
    ({ game, gm, hit, on }, [manner, other]) => {
      if (other % 5 > 0) prepare(game, gm, hit, on, [manner, other]);
      const request = manner % 3 ? { action: "apply", ...on } : { action: "apply", card: on.card };
      const isDone = (card) => [hitOn(card, hit.id)].every((now) => !now || now.wound || !lands(now));
      game.ask(gm, request, isDone);
      if (manner % 4 === 0) game.ask(among(game.gms, other), request, isDone);
    },
  ),

  button: onHit(lands, ({ game, gm, hit, on }, [which, by]) => {
    if (!hit.wound) prepare(game, gm, hit, on, [which, by]);
    const offered = hit.wound?.injury.consequences.map(({ key }) => key);
    const keys = offered?.length ? [among(offered, which)] : which % 2 ? ["damage"] : KEYS.slice(1);
    for (const only of keys) game.ask(by % 5 ? gm : game.player, { action: "apply", ...on, only });
  }),

  overrule: onHit(
    ({ outcomes }) => outcomes.some(({ roll }) => roll !== undefined),
    ({ game, gm, hit, on }, [which]) => {
      const { consequence, spared } =
        among(
          hit.outcomes.filter(({ roll }) => roll),
          which,
        ) ?? {};
      game.ask(gm, { action: "overrule", ...on, key: consequence?.key ?? "dazed", value: !spared });
    },
  ),

  undo: onHit(isTouched, ({ game, gm, hit, on }, [manner, other]) => {
    const request = manner % 3 ? { action: "undo", ...on } : { action: "undo", card: on.card };
    const isDone = (card) => [hitOn(card, hit.id)].every((now) => !now || !isTouched(now));
    game.ask(gm, request, isDone);
    if (manner % 4 === 0) game.ask(among(game.gms, other), request, isDone);
  }),

  applyWaiting: onHit(lands, ({ game, gm }) => {
    const messages = game.table.flagged("stamp").flatMap(({ id, data }) => (data.state === "waiting" ? [id] : []));
    game.ask(gm, { action: "resume", messages, value: true });
    game.ask(gm, { action: "applyWaiting" });
  }),

  async heal(game, picks, arm) {
    if (!game.script.healing) return;
    await game.check();
    await editSheet(game, picks, arm);
  },

  /** The table settles first, so that it is plain on which turn each condition began. */
  async turns(game, [count], arm) {
    await game.check();
    await arm();
    for (let turn = 0; turn <= count % 12; turn++) {
      void game.player.game.combat.nextTurn();
      await game.table.clock.run(game.table.hub.latency);
      game.model.nextTurn();
    }
    await game.check();
  },

  async passTime(game, [which, tab]) {
    await game.check();
    const turns = among([1, 3, 10, 600], which);
    game.ask(among(game.gms, tab), { action: "passTime", seconds: 6 * turns });
    game.model.passTurns(turns);
    await game.check();
  },

  join: (game, [who]) => changeTabs(game, (table) => game.gms.length < 3 && table.open(among(["gm", "gm2"], who))),

  leave: (game, [which]) => changeTabs(game, (table) => game.gms.length > 0 && table.close(among(game.gms, which))),

  reload: (game, [which]) =>
    changeTabs(game, async (table) => {
      const tab = among(table.tabs, which);
      table.close(tab);
      const reopened = await table.open(tab.user);
      if (tab === game.player) game.player = reopened;
    }),
};
