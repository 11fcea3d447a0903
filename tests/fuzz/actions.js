import assert from "node:assert/strict";
import { idOf } from "../../practice/shared/protocol.ts";
import { hitsOf, isTouched } from "./model/model.js";

/** The options of a user's own write, which no fault strikes. */
const BY_HAND = { byHand: true, keepId: true };

const among = (list, pick) => list[pick % list.length];
const hitOn = (card, id) => hitsOf(card).find(({ hit }) => hit.id === id)?.hit;
const lands = ({ location, part, skipped }) => (location.outcome === "hit" || part !== undefined) && !skipped;

/** A condition as the model names it, such as "numbed right-hand" or "dropped (Club)". */
export function nameOfMark({ condition, part, item }) {
  return [condition, part, item && `(${item})`].filter(Boolean).join(" ");
}

/** Every button that a hit might have, for before the card has stored which it has. */
const KEYS =
  "damage dazed prone numbed dropped dead critical-unconscious blinded stunned ear item-0 explosion-loss hurt row-0 row-2".split(
    " ",
  );

/** A step on one hit from a GM's tab. It prefers a hit that `suits`, and now and then takes any. */
function onHit(suits, act, { otherwise = "attack" } = {}) {
  return async (game, [which, tab, ...picks], arm) => {
    const all = game.table.flagged("card").flatMap(({ id, data }) => hitsOf(data).map((each) => ({ ...each, id })));
    const suited = all.filter(({ hit, shot }) => suits(hit, shot));
    const { id, shot, hit } = among(suited.length > 0 && tab % 10 > 0 ? suited : all, which) ?? {};
    if (!hit || (suited.length === 0 && which % 2 === 0)) return ACTIONS[otherwise](game, [which, tab, ...picks], arm);
    await arm();
    const gm = among(game.gms, tab);
    if (gm) act({ game, gm, shot, hit, on: { card: id, hit: hit.id } }, picks);
  };
}

/** A step that needs a condition to act on. The table settles first, so that it is plain when each one began. */
function onceAfflicted(act) {
  return async (game, picks, arm) => {
    if (game.model.victims.every(({ conditions }) => conditions.length === 0)) return ACTIONS.wound(game, picks, arm);
    await game.check();
    await act(game, picks, arm);
  };
}

/** A step that may start a turn. The model rolls no saves at the start of one, so none starts while any would be due. */
function startingTurns(act) {
  return onceAfflicted(async (game, picks, arm) => {
    const { victims, rules, options } = game.model;
    const causes = victims.flatMap((victim) => (victim.isDead ? [] : victim.replay().causes));
    if (!causes.some((cause) => rules.savesEachTurn?.(cause, options))) await act(game, picks, arm);
  });
}

const partyOf = (shot, hit) => shot.bystanders[hit.location.bystander] ?? shot.target;

function partsOf({ model, world }, shot, hit) {
  return model.victim(model.nameOf(partyOf(shot, hit).token)).parts ?? world.rules.parts;
}

/** Gets a hit ready to apply, and often makes it a heavy one. */
function prepare(game, gm, shot, hit, on, [one, other]) {
  const { choices } = hit.location;
  const correct = (what, value) => game.ask(gm, { action: "correct", ...on, what, value });
  if (choices.length > 1 && !hit.pick) game.ask(gm, { action: "bump", ...on, part: among(choices, one) });
  if (other % 4 === 0) return;
  correct("part", among(partsOf(game, shot, hit), one + (other >> 1)));
  correct("damage", game.world.heavy + ((one * 7 + other) % Math.min(26, 4 * game.world.heavy)));
}

/** A hand on the sheet races any write to it, in Foundry too, so the table settles first. */
export async function editSheet(game, [who, which, amount], arm) {
  const { model } = game;
  const afflicted = model.victims.filter((each) => each.conditions.length > 0);
  const victim = among(arm && afflicted.length > 0 ? afflicted : model.victims.slice(0, 3), who);
  const cells = Object.entries(victim.tracks).filter(([, { item, path }]) => !item && path.startsWith("system"));
  const hurt = cells.filter(([track, { start }]) => victim.now[track] !== start);
  const [track, { path, start }] = among(arm && hurt.length > 0 ? hurt : cells, which);
  const wound = start > 0 ? -Math.min(amount % (start + 9), start) : amount % (track === "damage" ? 50 : 5);
  const isAbove = arm && game.world.showsAbove && amount % 6 === 1;
  const value = start + (isAbove ? 5 : arm && amount % 3 === 0 ? 0 : wound);
  if (game.world.bar && couldBeAHits(game, victim, value)) return;
  const editor = victim.name === game.world.hero ? game.player : game.gms[0];
  if (arm && editor === game.player && who % 2 === 0)
    await changeTabs(game, (table) => game.gms.forEach((gm) => table.close(gm)));
  const edit = editor.actor(victim.name).update({ [path]: value }, BY_HAND);
  await game.table.clock.run(game.table.hub.latency / 2);
  await arm?.();
  game.model.editSheet(victim, track, value);
  editor.track(edit);
  await game.check();
}

/** Whether the module takes the damage, and lowering a bar to this value could be read as taking a hit's by hand too. */
function couldBeAHits({ table, model, world }, victim, value) {
  const lost = victim.now.hp - value;
  if (model.options.health !== "module" || lost <= 0) return false;
  const { token } = table.uuids(victim.name);
  const rolled = table.flagged("card").flatMap(({ data }) =>
    hitsOf(data)
      .filter(({ shot, hit }) => partyOf(shot, hit).token === token)
      .flatMap(({ shot, hit }) => [hit.damage, Number(shot.damage), ...data.dice.map(({ total }) => total)]),
  );
  const amounts = rolled.flatMap((each) => world.rules.multipliers.map((by) => Math.floor(each * by)));
  return amounts.some((amount) => amount === lost || (value === 0 && amount > lost));
}

/** The GM types a loss on a token's bar. */
function takeOffBar({ gms: [gm], world }, victim, amount) {
  gm.track(gm.actor(victim.name).update({ [world.bar]: Math.max(victim.now.hp - amount, 0) }, BY_HAND));
}

/** The hero rolls damage, and the GM takes all or half of it off the bar. That is one hit, or the damage of an earlier card. */
async function rollAndTake(game, victim, [weapon, manner], arm) {
  const { table, world, model } = game;
  const rolling = rollDamage(game.player, world.hero, among(world.weapons[world.hero], weapon), victim.name);
  // On a slow line, settling would take longer than a roll counts for.
  await table.clock.run(1000 + 2 * table.hub.latency);
  const roll = await rolling;
  const amount = Math.min(roll.rolls[0].total >> (manner % 2), victim.now.hp);
  const explained = () =>
    table.flagged("card").flatMap(({ data }) => data.shots?.filter((shot) => shot.dealt ?? shot.drop) ?? []);
  const before = explained().length;
  const hasFault = manner % 3 === 0;
  takeOffBar(game, victim, amount);
  model.editSheet(victim, "hp", victim.now.hp - amount);
  await table.clock.run(table.hub.latency / 2);
  if (hasFault) await arm();
  await game.check();
  const added = explained().length - before;
  // A tab that a fault closes cannot tell of its drop.
  assert(added === Number(amount > 0) || (hasFault && added === 0), `A drop of ${amount} made ${added} hits.`);
  if (added > 0) game.note("a bar's drop");
}

/** The GM takes a hit's points by hand too, before or after Apply. The model hears nothing of that, as they count once. */
async function takeTwice(game, victim, [amount, manner]) {
  const damage = 1 + (amount % 9);
  if (couldBeAHits(game, victim, Math.max(victim.now.hp - damage, 0)) || victim.now.hp <= 2 * damage) return;
  const card = sendOrder(game, game.gms[0], "hurt", [victim], { damage: String(damage), part: "body" });
  await game.check();
  const isFirst = manner % 4 > 0 && game.script.automation === "buttons";
  if (isFirst) await game.table.after(takeOffBar(game, victim, damage));
  game.ask(game.gms[0], { action: "apply", card });
  await game.check();
  if (!isFirst) await game.table.after(takeOffBar(game, victim, damage));
  await game.check();
  game.note(isFirst ? "by hand before Apply" : "by hand after Apply");
}

export async function takeCover(game, victim, value) {
  game.ask(game.gms[0], { action: "cover", tokens: [game.table.uuids(victim.name).token], value });
  game.model.takeCover(victim, value);
  await game.check();
}

/** Picks from one list after another, for an order that has more choices than a step has numbers. */
function picker(picks) {
  let left = picks.reduce((number, pick) => number * 360 + pick);
  return (list) => {
    const picked = among(list, left);
    left = Math.floor(left / list.length);
    return picked;
  };
}

/** A part that all these victims have. */
function sharedPart({ world }, victims, pick) {
  const [first, ...others] = victims.map(({ parts = world.rules.parts }) => parts);
  return pick(first.filter((part) => others.every((parts) => parts.includes(part))));
}

/** Sends a hurt or a healing, which the model is told of, and gives the id of its card. */
function sendOrder(game, tab, action, victims, order) {
  const { table, model } = game;
  const card = table.hub.randomID();
  const names = victims.map(({ name }) => name);
  model.expect(card, { ...order, names });
  const targets = names.map((name) => table.uuids(name).token);
  game.book(action === "hurt" && order.part === "body" ? game.world.mostHits : 1);
  game.ask(tab, { ...order, action, card, targets, privacy: "public" }, (stored) => stored !== undefined);
  return card;
}

/** Gives a card once the server has it, or nothing if that takes long. */
async function posted({ table }, card) {
  const stored = () => table.flagged("card").find(({ id }) => id === card)?.data;
  await table.clock.run(2000 + 5 * table.hub.latency, stored);
  return stored();
}

/** Whether a hurt has to wait, because its victim's player rolls the save. */
function awaitsPlayer({ script, table, world, model }, card, id, hitId) {
  const { shot, hit } = hitsOf(card).find((each) => each.hit.id === hitId) ?? {};
  if (!hit || !model.orderOf(id)?.save) return false;
  const { token } = table.uuids(world.hero);
  const isPlayers = script.saves === "player" && partyOf(shot, hit).token === token;
  return isPlayers && !shot.saves.some((save) => save.token === token);
}

/** Sends a hurt, and mostly applies it at once. The fault strikes either that or the card. */
async function applySoon(game, gm, pick, arm, send) {
  const manner = pick(["waits", "fault first", "fault later", "fault later"]);
  if (manner !== "fault later") await arm();
  const card = send();
  if (manner === "waits" || !(await posted(game, card))) return;
  if (manner === "fault later") await arm();
  if (game.gms.includes(gm)) game.ask(gm, { action: "apply", card });
}

function randomHurt(game, victims, pick) {
  const { dice, kinds = [undefined], stats, conditions } = game.world.hurts;
  const save = stats.length > 0 && pick([undefined, "half", "half", "none"]);
  const condition = pick([true, false]) && { id: pick(conditions), turns: pick([undefined, "2", "1d4"]) };
  return {
    damage: pick(condition ? [...dice, ""] : dice),
    damageKind: pick(kinds),
    part: pick(["random", "body", sharedPart(game, victims, pick) ?? "body"]),
    ...(save && { save: { stat: pick(stats), success: save } }),
    ...(condition && { condition }),
  };
}

function combatant({ player, model }, name, order) {
  const { id, actorId, parent } = player.token(name);
  const defeated = model.victim(name).isDead;
  return { _id: id, tokenId: id, actorId, sceneId: parent.id, defeated, initiative: -order.indexOf(name) };
}

/** Presses Damage on a sheet whose game system decides for itself what hits. */
function rollDamage(tab, attacker, weapon, target) {
  const { client } = tab;
  client.canvas.tokens.get(idOf(target)).setTarget(true, { releaseOthers: true });
  const actor = tab.actor(attacker);
  return tab.track(client.host.damage(client, actor, actor.items.getName(weapon), {}));
}

async function changeTabs(game, change) {
  if (game.script.calm) return;
  // The server stores what a tab sent before it hears that the tab has closed.
  if (game.table.hub.held > 0) await game.release();
  await change(game.table);
}

const undoHit = onHit(isTouched, ({ game, gm, hit, on }, [manner, other]) => {
  const request = manner % 3 ? { action: "undo", ...on } : { action: "undo", card: on.card };
  const isDone = (card) => !isTouched(hitOn(card, hit.id));
  game.ask(gm, request, isDone);
  if (manner % 4 === 0) game.ask(among(game.gms, other), request, isDone);
});

/** Takes back a whole healing, or one patient's. */
async function undoHealing(game, healings, [which, tab, manner], arm) {
  const { id, data } = among(healings, which);
  const hit = manner % 2 ? among(data.patients, manner >> 1).id : undefined;
  const isDone = ({ patients }) => patients.every((each) => each.undone || (hit !== undefined && each.id !== hit));
  await arm();
  if (game.gms.length > 0) game.ask(among(game.gms, tab), { action: "undo", card: id, hit }, isDone);
}

/** What users do. Each takes the game, four random numbers, and a function that sets the step's fault. */
export const ACTIONS = {
  async attack(game, [who, weapon, target, manner], arm) {
    const { table, world, model } = game;
    if (world.bar && manner % 3 === 1) return ACTIONS.bar(game, [who, weapon, target], arm);
    await arm();
    const tab = (who % 3 === 0 && among(game.gms, who / 3)) || game.player;
    const attacker = tab === game.player ? world.hero : world.villain;
    const others = model.victims.map(({ name }) => name).filter((name) => name !== attacker);
    // Most attacks pile onto the same few victims.
    const victim = among(target % 4 === 0 ? others : others.slice(0, tab === game.player ? 2 : 3), target >> 2);
    const name = among(world.weapons[attacker], weapon);
    game.book(world.mostHits);
    if (world.sheetChoices && tab === game.player && manner % 2 === 0)
      return void tab.attackFromSheet(attacker, name, [victim], among(world.sheetChoices, manner >> 1));

    if (world.damage && tab === game.player && manner % 2 === 0) return void rollDamage(tab, attacker, name, victim);

    const values = among(world.values, manner >> 1);
    const victims = values.burst || values.fire === "auto" ? [victim, others[1]] : [victim];
    const declaration = {
      attacker: table.uuids(attacker).token,
      targets: victims.map((each) => table.uuids(each).token),
      weapon: name,
      damage: world.damage ?? (weapon % 3 === 0 ? "5d10" : undefined),
      values,
    };
    const request = { action: "attack", card: table.hub.randomID(), attacks: [declaration], privacy: "public" };
    game.ask(tab, request, (card) => card !== undefined);
  },

  /** Damage reaches a token's bar from outside the module. */
  async bar(game, [who, ...picks], arm) {
    const { world, model, script } = game;
    await game.check();
    const victim = among(
      model.victims.slice(0, 3).filter(({ name }) => name !== world.hero),
      who,
    );
    if (model.options.health === "module") await takeTwice(game, victim, picks);
    // What the game system takes is not given back by Undo, which a game without healing checks at its end.
    else if (script.healing) await rollAndTake(game, victim, picks, arm);
  },

  /** A heavy hit on a favourite victim, often where the last one was, so that conditions pile up. */
  async wound(game, [who, part, damage, manner], arm) {
    const { table, world, model } = game;
    const [gm] = game.gms;
    if (!gm) return ACTIONS.attack(game, [1, 1, who, 0], arm);
    if (world.bar && manner % 3 === 1) return ACTIONS.bar(game, [who, part, damage], arm);
    const victim = model.victims[who % 4 === 0 ? 1 : 0];
    const declaration = {
      attacker: table.uuids(world.villain).token,
      targets: [table.uuids(victim.name).token],
      weapon: world.weapons[world.villain][0],
      damage: world.damage,
      values: among(world.values, manner),
    };
    game.book(world.mostHits);
    const card = table.hub.randomID();
    game.ask(gm, { action: "attack", card, attacks: [declaration], privacy: "public" });
    const stored = await posted(game, card);
    const [{ hit } = {}] = stored ? hitsOf(stored) : [];
    if (!hit || !game.gms.includes(gm)) return;
    const correct = (what, value) => game.ask(gm, { action: "correct", card, hit: hit.id, what, value });
    correct("part", among(victim.parts ?? world.rules.parts, part % 2 ? (part >> 1) + manner : game.script.seed));
    correct("damage", (damage % 3 ? 2 : 1) * world.heavy + (damage % (2 * world.heavy)));
    await arm();
    game.ask(gm, { action: "apply", card });
  },

  /** Harm without an attack. */
  async hurt(game, picks, arm) {
    const pick = picker(picks);
    const gm = among(game.gms, picks[0]);
    if (!gm) return ACTIONS.attack(game, [1, 1, picks[0], 0], arm);
    const first = pick([0, 0, 1, 2]);
    const victims = game.model.victims.slice(first, first + pick([1, 1, 2, 3]));
    const order = randomHurt(game, victims, pick);
    await applySoon(game, gm, pick, arm, () => sendOrder(game, gm, "hurt", victims, order));
  },

  /** A hurt with a radius, or the hero's grenade. */
  async blast(game, picks, arm) {
    const { table, world, model } = game;
    const pick = picker(picks);
    const gm = among(game.gms, picks[0]);
    if (!gm) return ACTIONS.attack(game, [1, 1, picks[0], 0], arm);
    const victim = pick(model.victims.slice(0, 3));
    if (!world.grenade || victim.name === world.hero || pick([true, false])) {
      const radius = world.rules.square * pick([1, 2, 3, 3]);
      const order = { ...randomHurt(game, model.victims, pick), radius };
      return applySoon(game, gm, pick, arm, () => sendOrder(game, gm, "hurt", [victim], order));
    }
    const [attacker, target] = [world.hero, victim.name].map((name) => table.uuids(name).token);
    const attacks = [{ attacker, targets: [target], weapon: world.grenade.weapon, values: { chance: 80 } }];
    const card = table.hub.randomID();
    model.expect(card, { ...world.grenade, names: [victim.name] });
    game.book(1);
    return applySoon(game, gm, pick, arm, () => {
      game.ask(game.player, { action: "attack", card, attacks, privacy: "public" }, (stored) => stored !== undefined);
      return card;
    });
  },

  /** The GM puts somebody behind cover, and they are mostly shot at there. */
  async cover(game, [who, which, ...picks], arm) {
    const { model, world } = game;
    await game.check();
    await takeCover(game, among(model.victims.slice(0, 2), who), among(world.covers, which));
    await ACTIONS.attack(game, [picks[0], which, 1 + 4 * who, picks[1]], arm);
  },

  /** A save against a hurt is rolled ahead of Apply, or overruled once it has been rolled. */
  save: onHit(
    (hit, { hurt, saves }) => hurt?.save ?? saves[0],
    ({ game, gm, shot, hit, on }, [by]) => {
      const rolled = shot.saves?.find(({ token }) => token === partyOf(shot, hit).token);
      if (rolled) game.ask(gm, { action: "overrule", ...on, key: "hurt", value: !rolled.passed });
      else game.ask(by % 2 ? gm : game.player, { action: "save", ...on });
    },
    { otherwise: "hurt" },
  ),

  /** Heals the hurt, and now and then the whole. It often begins with a wound that it can cure. */
  async heal(game, picks, arm) {
    const { world, model } = game;
    const pick = picker(picks);
    const [favourite] = model.victims;
    const cures = pick([true, false]) && game.script.healing && world.curable && game.gms.length > 0;
    if (cures) {
      const card = sendOrder(game, game.gms[0], "hurt", [favourite], world.curable);
      if ((await posted(game, card)) && game.gms.length > 0) game.ask(game.gms[0], { action: "apply", card });
      await game.check();
    }
    const isHurt = ({ tracks, now }) => Object.entries(tracks).some(([track, { start }]) => now[track] !== start);
    const hurt = model.victims.filter(isHurt);
    if (!game.script.healing || hurt.length === 0) return ACTIONS.hurt(game, picks, arm);
    const victims = [...new Set([cures ? favourite : pick(hurt), ...pick([[], [], hurt, [pick(model.victims)]])])];
    const isOwn = victims.every(({ name }) => name === world.hero);
    const part = pick([undefined, undefined, "body", sharedPart(game, victims, pick)]);
    const amount = cures && pick([true, true, false]) ? world.amounts.at(-1) : pick(world.amounts);
    await arm();
    const tab = isOwn ? game.player : among(game.gms, picks[0]);
    if (!tab) return;
    const card = sendOrder(game, tab, "heal", victims, { amount, part });
    if (pick([true, true, false]) || !(await posted(game, card))) return;
    if (game.gms.length > 0) game.ask(game.gms[0], { action: "undo", card });
  },

  bump: onHit(
    ({ location, pick }) => location.choices.length > 1 && !pick,
    ({ game, gm, hit, on }, [which, by]) => {
      const part = among(hit.location.choices, which) ?? "head";
      game.ask(
        by % 4 ? game.player : gm,
        { action: "bump", ...on, part },
        (card) => hitOn(card, hit.id)?.pick === part,
      );
    },
  ),

  correct: onHit(
    (hit) => !isTouched(hit),
    ({ game, gm, shot, hit, on }, [what, value]) => {
      const layer = among(game.world.layers, value);
      const damage = { what: "damage", value: value % 7 ? value % 50 : null };
      const part = { what: "part", value: among(partsOf(game, shot, hit), value) };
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
    ({ game, gm, shot, on }, [victim, manner]) => {
      game.book(game.world.mostHits);
      const what = game.model.orderOf(on.card)?.radius && manner % 2 ? "centre" : "target";
      const value = game.table.uuids(among(game.model.victims, victim).name).token;
      game.ask(gm, { action: "amend", card: on.card, shot: shot.id, what, value });
    },
  ),

  apply: onHit(
    (hit) => lands(hit) && !hit.wound,
    ({ game, gm, shot, hit, on }, [manner, other]) => {
      if (other % 5 > 0) prepare(game, gm, shot, hit, on, [manner, other]);
      const request = manner % 3 ? { action: "apply", ...on } : { action: "apply", card: on.card };
      const isDone = (card) =>
        card.dismissed ||
        awaitsPlayer(game, card, on.card, hit.id) ||
        [hitOn(card, hit.id)].every((now) => !now || now.wound || !lands(now));
      game.ask(gm, request, isDone);
      if (manner % 4 === 0) game.ask(among(game.gms, other), request, isDone);
    },
  ),

  button: onHit(lands, ({ game, gm, shot, hit, on }, [which, by]) => {
    if (!hit.wound) prepare(game, gm, shot, hit, on, [which, by]);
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

  undo(game, picks, arm) {
    const stands = ({ data }) => data.patients?.some(({ undone }) => !undone);
    const healings = game.table.flagged("card").filter(stands);
    return healings.length > 0 && picks[3] % 3 === 0
      ? undoHealing(game, healings, picks, arm)
      : undoHit(game, picks, arm);
  },

  /** A hit that was undone goes back to its place, often with another part and damage. */
  reapply: onHit(
    (hit) => hit.undone && !isTouched(hit),
    ({ game, gm, shot, hit, on }, [one, other]) => {
      if (one % 2 === 0) prepare(game, gm, shot, hit, on, [one >> 1, other]);
      game.ask(gm, { action: "apply", ...on });
    },
    { otherwise: "undo" },
  ),

  applyWaiting: onHit(lands, ({ game, gm }) => {
    const messages = game.table.flagged("stamp").flatMap(({ id, data }) => (data.state === "waiting" ? [id] : []));
    game.ask(gm, { action: "resume", messages, value: true });
    game.ask(gm, { action: "applyWaiting" });
  }),

  async edit(game, picks, arm) {
    if (!game.script.healing) return;
    await game.check();
    await editSheet(game, picks, arm);
  },

  turns: startingTurns(async (game, [count], arm) => {
    const { turns } = game.model;
    // Only a tab that sees it can know of a second turn in one round, so after a reordering every turn is seen.
    if (!turns.isReordered) await arm();
    for (let turn = 0; turn <= count % 12; turn++) {
      void game.player.game.combat.nextTurn();
      await game.table.clock.run(game.table.hub.latency);
      if (turns.isReordered) await game.table.settle();
      game.model.nextTurn();
    }
    await game.check();
  }),

  passTime: onceAfflicted(async (game, [which, tab]) => {
    const turns = among([1, 3, 10, 99, 600], which);
    game.ask(among(game.gms, tab), { action: "passTime", seconds: 6 * turns });
    game.model.passTurns(turns);
    await game.check();
  }),

  /** Somebody moves in the turn order, joins it or leaves it. As a round begins, all may roll initiative anew. */
  reorder: startingTurns(async (game, [who, place, manner], arm) => {
    const { turns, victims } = game.model;
    const { combat } = game.gms[0].game;
    const { name } = among(victims.slice(0, 2), who);
    const others = turns.order.filter((each) => each !== name);
    const leaves = manner % 4 === 0 && name !== turns.acting && turns.order.includes(name);
    const order = leaves ? others : others.toSpliced(place % (others.length + 1), 0, name);
    const restarts = turns.acting === turns.order[0] && manner % 2 === 1;
    const write = (action, data) => game.byHand(combat[`${action}EmbeddedDocuments`]("Combatant", data, BY_HAND));
    const seat = combatant(game, name, order);
    const initiative = (each) => each && combat.combatants.get(idOf(each))?.initiative;
    const at = order.indexOf(name);
    const [above, below] = [initiative(order[at - 1]), initiative(order[at + 1])];
    seat.initiative = ((above ?? below + 2) + (below ?? above - 2)) / 2;
    await arm();
    if (leaves) await write("delete", [seat._id]);
    else await write(turns.order.includes(name) ? "update" : "create", [seat]);
    if (restarts) await game.byHand(game.player.game.combat.update({ turn: 0 }));
    turns.reorder(order, restarts ? order[0] : undefined);
    game.note(restarts ? "new initiative" : "new order");
    await game.check();
  }),

  /** The fight ends, and once the lasting injuries are rolled another begins. */
  endFight: startingTurns(async (game, [luck], arm) => {
    const { table, model } = game;
    const { combat } = game.gms[0].game;
    const earlier = new Set(table.flagged("notice").map(({ id }) => id));
    if (luck % 2 === 0) table.hub.dice.force({ d10: 1 });
    await arm();
    await game.byHand(combat.delete(BY_HAND));
    await game.recover();
    const boards = () =>
      table.flagged("notice").filter(({ id, data }) => !earlier.has(id) && data.kind === "aftermath");
    assert.equal(boards().length, 1, "A fight lacks its one closing card.");
    // A player who is online rolls their own.
    game.ask(game.player, { action: "rollLasting", card: boards()[0].id, actor: table.uuids(game.world.hero).actor });
    await game.recover();
    table.hub.dice.clear();
    const rolls = [...boards()[0].data.rolls];
    model.endFight(({ name }, part) => {
      const at = rolls.findIndex((each) => each.actor === table.uuids(name).actor && each.part.key === `part.${part}`);
      assert(at >= 0, `No die was rolled for the ${part} of ${name}.`);
      return rolls.splice(at, 1)[0].roll;
    });
    assert.deepEqual(rolls, [], "A lasting injury was rolled without a cause.");
    await game.check();

    const { order } = model.turns;
    const combatants = order.map((name) => combatant(game, name, order));
    const next = { scene: combatants[0].sceneId, active: true, round: 1, turn: 0, combatants };
    await game.byHand(game.gms[0].client.globals.Combat.create(next, BY_HAND));
    Object.assign(model.turns, { acting: order[0], isReordered: false });
    await game.check();
  }),

  /** The GM presses End, Wake, Stand up, Treated or Revive. */
  end: onceAfflicted(async (game, [who, which, tab]) => {
    const { table, model } = game;
    const victim = among(
      model.victims.filter((each) => each.endable.length > 0),
      who,
    );
    if (!victim) return;
    const name = victim.isDead && which % 3 > 0 ? "dead" : among(victim.endable, which);
    const { id } = table.marks(victim.name).find((mark) => nameOfMark(mark) === name);
    const request = { action: "end", actor: table.uuids(victim.name).actor, effect: id };
    const refusal = await table.after(among(game.gms, tab).ask(request));
    assert.equal(refusal === undefined, model.end(victim, name), `Ending ${name} on ${victim.name}: ${refusal}`);
    await game.check();
  }),

  freeze(game, [which, long]) {
    const tab = among(game.gms, which);
    if (tab && !game.script.calm) game.freeze(tab.name, long % 2 === 0);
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
