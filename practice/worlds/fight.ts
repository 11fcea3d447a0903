import type { Data } from "../shared/data.ts";
import type { Portrait } from "../shared/icons.ts";
import { idOf } from "../shared/protocol.ts";
import type { Host } from "./host.ts";
import type { PlannedWall } from "./walls.ts";

const SQUARE = 100;

export interface Fighter {
  name: string;
  type: string;
  portrait: Portrait;
  system: Data;
  items?: Data[];
  flags?: Data;
  /** The user whose character this is. */
  player?: "player" | "player2";
  friendly?: boolean;
  unlinked?: boolean;
  /** Column and row. Several squares give numbered copies: "Thug 1", "Thug 2". */
  at: [number, number][];
}

export function item(name: string, type: string, system: Data): Data {
  return { _id: idOf(name), name, type, system };
}

function portrait(fighter: Fighter): string {
  return `icons/portraits/${fighter.portrait}.svg`;
}

function tokensOf(fighter: Fighter): (Data & { _id: string; name: string; actorId: string })[] {
  return fighter.at.map(([column, row], index) => {
    const name = fighter.at.length > 1 ? `${fighter.name} ${index + 1}` : fighter.name;
    return {
      _id: idOf(name),
      name,
      actorId: idOf(fighter.name),
      actorLink: !fighter.unlinked,
      x: column * SQUARE,
      y: row * SQUARE,
      displayName: 50,
      disposition: fighter.player || fighter.friendly ? 1 : -1,
      texture: { src: portrait(fighter) },
    };
  });
}

/** A world of two scenes, the second empty, with a combat in its first round and the player to act. */
export function fight(setup: {
  scenes: [string, string];
  grid?: Data;
  fighters: Fighter[];
  order: string[];
  walls: PlannedWall[];
  /** The first bar that the GM has given every token, in place of the game system's. */
  bar?: string;
}): Host["world"] {
  const { scenes, grid = {}, fighters, order } = setup;
  const bar = setup.bar && { bar1: { attribute: setup.bar } };
  const tokens = fighters.flatMap(tokensOf).map((token) => ({ ...token, ...bar }));
  const walls = setup.walls.map((wall, index) => ({
    ...wall,
    _id: idOf(`wall${index + 1}`),
    c: wall.c.map((squares) => Math.round(squares * SQUARE)),
  }));
  const nameOf = (user: string): string | undefined => fighters.find(({ player }) => player === user)?.name;
  const character = (user: string): string | null => (nameOf(user) ? idOf(nameOf(user) ?? "") : null);
  const sceneId = idOf(scenes[0]);
  const combatants = order.map((name, index) => {
    const token = tokens.find((candidate) => candidate.name === name);
    if (!token) throw new Error(`The turn order names "${name}", who has no token.`);
    return { _id: token._id, tokenId: token._id, actorId: token.actorId, sceneId, initiative: 14 - index };
  });
  return {
    User: [
      { _id: idOf("gm"), name: "Gamemaster", role: 4, color: "#e8a33d" },
      { _id: idOf("gm2"), name: "Second GM", role: 4, color: "#d070c8" },
      { _id: idOf("player"), name: "Player", color: "#4cb5f5", character: character("player") },
      { _id: idOf("player2"), name: "Second Player", color: "#62c880", character: character("player2") },
    ],
    Actor: fighters.map((fighter) => ({
      _id: idOf(fighter.name),
      name: fighter.name,
      type: fighter.type,
      img: portrait(fighter),
      system: fighter.system,
      items: fighter.items,
      ...(fighter.flags && { flags: fighter.flags }),
      ownership: fighter.player ? { [idOf(fighter.player)]: 3 } : {},
      prototypeToken: { name: fighter.name, actorLink: !fighter.unlinked, displayName: 50, ...bar },
    })),
    Scene: [
      { _id: sceneId, name: scenes[0], active: true, grid, tokens, walls },
      { _id: idOf(scenes[1]), name: scenes[1], grid },
    ],
    Combat: [
      {
        _id: idOf("combat"),
        scene: sceneId,
        active: true,
        round: 1,
        turn: order.indexOf(nameOf("player") ?? ""),
        combatants,
      },
    ],
  };
}
