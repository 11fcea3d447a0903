// Plays one random game in two worlds that differ only in a secret, and compares what the player's screen holds.

import assert from "node:assert/strict";
import fc from "fast-check";
import { FORMAT } from "../../src/foundry/flags.ts";
import { RequestTable } from "../support/request-table.js";
import { closeScreens } from "../support/screen.js";
import { ScreenTab } from "../support/screen-tab.js";
import { textOf } from "../support/view.js";
import { WORLDS } from "./worlds.js";

const STEPS = 6;
/** Longer than any 3D dice roll. */
const DICE_MS = 5000;
const SHOWN_ATTRIBUTES = ["class", "title", "alt", "aria-label", "src", "open", "cx", "cy"];
const FAR_AWAY = { x: 9000, y: 9000 };

const among = (list, pick) => list[pick % list.length];

/** The ways in which a GM conceals a token, or with `false` reveals it. */
export const CONCEAL = {
  hidden: (gm, name, hidden = true) => gm.act(() => gm.token(name).update({ hidden })),
  // Not by the token HUD, whose list a game system may have replaced.
  invisible(gm, name, isOn = true) {
    const actor = gm.actor(name);
    const effect = { name: "Invisible", statuses: ["invisible"] };
    return gm.act(() =>
      isOn ? actor.createEmbeddedDocuments("ActiveEffect", [effect]) : actor.effects.getName(effect.name).delete(),
    );
  },
};

/** A plan for people, with this note on every part. */
export function notedPlan(ruleset, note) {
  const part = (id, name, like, rolls) => ({ id, name, like, region: like, rolls, note, aim: -2, multiplier: 1 });
  const parts = [part("head", "Head", "head", [1, 1]), part("torso", "Torso", "chest", [2, 4])];
  return {
    id: "own-noted",
    name: "Noted",
    ruleset,
    races: ["human"],
    parts: [...parts, part("legs", "Legs", "leg", [5, 6])],
  };
}

function whilePointingAt(tab, name, read) {
  const hover = (isOn) => tab.client.hooks.callAll("hoverToken", tab.token(name).object, isOn);
  hover(true);
  const panel = tab.page.within(".hitloc-hover");
  const seen = panel.isShown ? read(panel.element) : undefined;
  hover(false);
  return seen;
}

/** The text of the panel beside a token, if it has one. */
export const pointAt = (tab, name) => whilePointingAt(tab, name, textOf);

/** All that can be seen of an element, folded or not, one line for each thing. Ids differ between worlds, and are not shown. */
function looks(node) {
  if (node.nodeType !== node.ELEMENT_NODE) return textOf(node) || [];
  if (node.style?.display === "none") return [];
  const own = [...SHOWN_ATTRIBUTES.map((name) => node.getAttribute(name)), node.matches("input") && node.value];
  return [[node.tagName, ...own.filter(Boolean)].join(" "), ...[...node.childNodes].flatMap(looks)];
}

/** One of the two worlds. `side` is 0 or 1, and the secret is about the `subject`. */
class Twin extends RequestTable {
  static Tab = ScreenTab;

  static async open(runModule, script, side) {
    const { ruleset, core, secret } = script;
    const world = WORLDS[ruleset];
    const settings = SECRETS[secret].settings?.(ruleset, side);
    const twin = await this.start(runModule, { ruleset, core, settings, dice3d: "slow" });
    const foe = [...twin.player.game.user.targets][0].name;
    Object.assign(twin, { script, side, world, foe, hero: world.hero, subject: world.villain });
    await SECRETS[secret].prepare?.(twin);
    return twin;
  }

  /** Every die of one size falls alike, so that dice which only one world rolls do not shift the others. None explodes. */
  setDice(pick) {
    this.hub.dice.roll = (faces) => 1 + (pick % Math.min(Math.max(faces - 1, 1), 70));
  }

  updateSubject(changes) {
    return this.gm.act(() => this.gm.token(this.subject).update(changes));
  }

  shoot(tab, attacker, targets, pick) {
    const { weapons, values, damage = among(["2d10", "5d10"], pick >> 3) } = this.world;
    const weapon = among(weapons[attacker], pick);
    return tab.declare({ attacker, targets, weapon, damage, values: among(values, pick >> 1) });
  }

  get screen() {
    const { player } = this;
    const shown = player.game.messages.filter(({ id }) => {
      const message = player.page.within(`.chat-message[data-message-id="${id}"]`);
      return message.isShown && message.element.style.display !== "none";
    });
    return {
      page: looks(player.page.element),
      panels: [this.hero, this.foe, this.subject].map((name) => whilePointingAt(player, name, looks)),
      stored: shown.filter(({ isContentVisible, blind }) => isContentVisible && !blind).map(({ content }) => content),
      rolls: player.game.messages.contents.flatMap((message) =>
        message.isContentVisible && !message.blind ? message.rolls.map(({ total }) => total) : [],
      ),
      dice: player.client.diceShown,
      floated: player.client.canvas._scrolled.map(({ text }) => text),
      notices: player.notices,
    };
  }
}

const applyWaiting = ({ gm }) => gm.command("applyWaiting");
const hurtOf = ({ world }, pick) => ({
  damage: among(world.hurts.dice, pick),
  part: among(["random", "body"], pick >> 2),
});

async function bump({ player }, pick) {
  while (player.bump.isShown) await player.bump.pick(among(player.bump.parts, pick));
}

/** What happens in every game, where the secret plays no part unless it is near. */
const OPEN_STEPS = [
  (twin, pick) => twin.shoot(twin.player, twin.hero, [twin.foe], pick),
  (twin, pick) => twin.gm.hurt([twin.foe], hurtOf(twin, pick)),
  (twin, pick) => twin.gm.heal([twin.foe], { amount: among(twin.world.amounts, pick) }),
  applyWaiting,
];

const shootHero = (twin, pick) => twin.shoot(twin.gm, twin.subject, [twin.hero], pick);

/** Steps at a subject that the player can see. */
const SUBJECT_STEPS = [
  (twin, pick) => twin.shoot(twin.player, twin.hero, [twin.subject], pick),
  (twin, pick) => twin.gm.hurt([twin.subject, twin.foe], hurtOf(twin, pick)),
  async function aim({ player, hero, subject }) {
    await player.target(subject);
    if (!player.window("attack").isShown) await player.open("attack", hero);
  },
];

/** In one world the subject lurks beside the foe, and is hurt with it. In the other it is far away, and left alone. */
const unseen = (conceal) => ({
  async prepare(twin) {
    const { x, y } = twin.gm.token(twin.foe);
    await twin.updateSubject(twin.side ? { name: "Lurker", x, y: y + 100 } : FAR_AWAY);
    await conceal(twin.gm, twin.subject);
  },
  steps: [
    (twin, pick) => twin.gm.hurt([twin.foe], { ...hurtOf(twin, pick), radius: 2 * twin.world.rules.square }),
    (twin, pick) => twin.gm.hurt([twin.foe, ...(twin.side ? [twin.subject] : [])], hurtOf(twin, pick)),
    (twin, pick) => twin.side && twin.gm.hurt([twin.subject], hurtOf(twin, pick)),
    (twin) => twin.side && twin.gm.heal([twin.subject], { amount: "3" }),
    (twin, pick) => twin.side && twin.shoot(twin.gm, twin.subject, [twin.subject], pick),
    ({ world: { grenade }, player, hero, foe }) =>
      grenade && player.declare({ attacker: hero, targets: [foe], weapon: grenade.weapon, values: { chance: 80 } }),
  ],
});

const RULESETS = Object.keys(WORLDS);
const HEALTH = { "star-frontiers": "system.stamina", house: "system.attributes.hp" };

/** Each has the `steps` that could give it away, and the `rulesets` in which it is played, if not all. */
export const SECRETS = {
  "a hidden token": unseen(CONCEAL.hidden),
  "an invisible token": unseen(CONCEAL.invisible),
  "a hidden name": {
    prepare: (twin) => twin.updateSubject({ name: ["Spy", "Informer"][twin.side], displayName: 0 }),
    steps: [...SUBJECT_STEPS, shootHero],
  },
  // Both are so tough that every hit is a light one, as anybody could see how badly they were hurt.
  "an unobserved actor's numbers": {
    rulesets: Object.keys(HEALTH),
    prepare({ gm, subject, side, script }) {
      const health = [5000, 7000][side];
      return gm.updateActor(subject, { [HEALTH[script.ruleset]]: { value: health, max: health } });
    },
    steps: [...SUBJECT_STEPS, shootHero],
  },
  "a blind roll": {
    steps: [
      async function blind(twin, pick) {
        const { player, script } = twin;
        const [key, mode, usual] =
          script.core === 14 ? ["messageMode", "blind", "public"] : ["rollMode", "blindroll", "publicroll"];
        await player.act(() => player.game.settings.set("core", key, mode));
        twin.setDice(pick + 13 * twin.side);
        await twin.shoot(player, twin.hero, [twin.subject], pick);
        await player.act(() => player.game.settings.set("core", key, usual));
        await twin.clock.run(DICE_MS);
        if (twin.gm.card().offers("Apply all")) await twin.gm.card().applyAll();
      },
    ],
  },
  // Nobody hits the hero, whose player would rightly read the note.
  "a plan's note": {
    rulesets: ["star-frontiers", "fuzion", "house"],
    settings(ruleset, side) {
      const plan = notedPlan(ruleset, ["Weak spot", "Hidden gem"][side]);
      return { playersSee: "nothing", plans: { version: FORMAT, plans: [plan] }, [`${ruleset}-plan`]: plan.id };
    },
    steps: SUBJECT_STEPS,
  },
};

/** Plays the game of this number about one secret, and throws at the first step after which the screens differ. */
export async function playTwins(runModule, secret, number) {
  const { rulesets = RULESETS, steps: own } = SECRETS[secret];
  const step = fc.record({
    act: fc.oneof(fc.constantFrom(...own), fc.constantFrom(...own, ...OPEN_STEPS)),
    pick: fc.nat(359),
  });
  const [drawn] = fc.sample(fc.noBias(fc.array(step, { minLength: STEPS, maxLength: STEPS })), {
    seed: number,
    numRuns: 1,
  });
  const script = { secret, ruleset: among(rulesets, number), core: 14 - (Math.floor(number / RULESETS.length) % 2) };
  try {
    const twins = [await Twin.open(runModule, script, 0), await Twin.open(runModule, script, 1)];
    const compare = async () => {
      for (const twin of twins) await twin.clock.run(DICE_MS);
      assert.deepEqual(twins[1].screen, twins[0].screen);
      assert.deepEqual(
        twins.flatMap(({ errors }) => errors),
        [],
      );
    };
    for (const { act, pick } of [...drawn, { act: applyWaiting, pick: number }]) {
      for (const twin of twins) {
        twin.setDice(pick);
        await act(twin, pick);
      }
      await compare();
      if (!twins[0].player.bump.isShown) continue;
      for (const twin of twins) await bump(twin, pick);
      await compare();
    }
    assert.deepEqual(twins[0].gm.warnings, [], "A game got stuck.");
  } finally {
    await closeScreens();
  }
}
