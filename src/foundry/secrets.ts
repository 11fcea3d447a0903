import { type ActorDoc, type TokenDoc, type UserDoc, valueAt } from "./documents.ts";
import { setting, type Settings } from "./settings.ts";

/** How somebody appears to those who do not observe them. */
export interface Appearance {
  name: string;
  /** Whether they may read the name. */
  open: boolean;
  /** Hidden by the GM, or invisible. */
  hidden?: boolean | undefined;
}

/** The token or actor that is asked about. `noted` is how a card recorded it, for when the token is gone. */
export interface Subject {
  token?: TokenDoc | undefined;
  actor?: ActorDoc | null | undefined;
  noted?: Appearance | undefined;
}

/** What one viewer may know of somebody. */
export interface Knowledge {
  /** That they are there at all. */
  isSeen: boolean;
  name: string | undefined;
  /** What hits did to them, once those are applied. */
  harm: Settings["playersSee"];
  /** Their sheet and dice, and what a waiting hit would do to them. */
  observes: boolean;
}

/** A user, or `everybody` for text that all users receive, who has no Observer permission on any actor. */
export type Viewer = UserDoc | "everybody";

function isInvisible(token: TokenDoc): boolean {
  const { actor, _source } = token;
  const { INVISIBLE } = CONFIG.specialStatusEffects;
  // Not the actor's statuses, which lack the conditions that a game system keeps as items.
  if (actor) return token.hasStatusEffect(INVISIBLE);
  // A deleted token may have lost its actor, and still holds its own effects.
  const effects = (valueAt(_source, "delta.effects") ?? []) as { statuses?: string[]; disabled?: boolean }[];
  return effects.some(({ statuses, disabled }) => !disabled && statuses?.includes(INVISIBLE));
}

export function isUnseen(token: TokenDoc): boolean {
  return token.hidden || isInvisible(token);
}

/** Foundry knows whether this user sees through invisibility, though only for the scene that they view. */
export function mayTarget(token: TokenDoc): boolean {
  return game.user.isGM || (!token.hidden && (!isInvisible(token) || token.object?.visible === true));
}

function hasOpenNameplate({ disposition, displayName }: TokenDoc): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return disposition !== CONST.TOKEN_DISPOSITIONS.SECRET && [HOVER, ALWAYS].some((mode) => mode === displayName);
}

/** An NPC that acts from its sheet, without a token, is hidden if all its tokens are. */
export function appearanceOf(token: TokenDoc | undefined, actor = token?.actor): Appearance {
  const isPlayers = actor?.hasPlayerOwner === true;
  if (token) return { name: token.name, open: isPlayers || hasOpenNameplate(token), hidden: isUnseen(token) };
  const tokens = actor && !isPlayers ? actor.getDependentTokens({ linked: true }) : [];
  return { name: actor?.name ?? "", open: isPlayers, hidden: tokens.length > 0 && tokens.every(isUnseen) };
}

/** What a viewer may know of a token or actor. Everything that shows a token or a hit must ask this. */
export function knowledgeOf({ token, actor = token?.actor, noted }: Subject, viewer: Viewer = game.user): Knowledge {
  const observes = viewer !== "everybody" && (viewer.isGM || actor?.testUserPermission(viewer, "OBSERVER") === true);
  if (observes) return { isSeen: true, name: token?.name ?? noted?.name, harm: "numbers", observes };
  const { name, open, hidden } = token ? appearanceOf(token) : (noted ?? {});
  if (hidden) return { isSeen: false, name: undefined, harm: "nothing", observes };
  return { isSeen: true, name: open ? name : undefined, harm: setting("playersSee"), observes };
}
