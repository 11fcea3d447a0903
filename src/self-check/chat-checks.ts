import { audienceOf, createMessage } from "../foundry/chat.ts";
import { diceOf, plainRoll, roll } from "../foundry/dice.ts";
import { hasDiceSoNice, rollsShowing } from "../foundry/dice-so-nice.ts";
import { type MessageDoc, valueAt } from "../foundry/documents.ts";
import { FLAGS, newFlags } from "../foundry/flags.ts";
import { type Checks, awaitHook, withHook, orSkip, assertEqual, waitUntil } from "./check.ts";
import { FIXTURE_NAME, fixtureId, type Fixtures } from "./fixtures.ts";

const content = `<p>${FIXTURE_NAME}</p>`;
const speaker = { alias: FIXTURE_NAME };

const toSelf = (): { whisper: string[]; blind: boolean } => ({ whisper: [game.user.id], blind: false });
const isOurs = (message: MessageDoc): boolean => message.speaker.alias === FIXTURE_NAME;

export const chatChecks = (fixtures: Fixtures): Checks => ({
  async "Dice roll without a prompt, and a bad formula is refused"(): Promise<void> {
    const rolled = await roll("2d6 + 100");
    const results = rolled?.dice.flatMap((die) => die.results.map(({ result }) => result)) ?? [];
    assertEqual("dice from 1 to 6", results.filter((result) => result >= 1 && result <= 6).length, 2);
    const sum = results.reduce((total, result) => total + result, 100);
    assertEqual("total", rolled?.total, sum);
    const valid = ["1d10x + 2", "floor((3d10) * 0.75)", "2d10 +* ("].map((formula) => Roll.validate(formula));
    assertEqual("Roll.validate", valid, [true, true, false]);
  },

  "A roll can be made of dice that have fallen, for Dice So Nice to show"(): void {
    const rolls = rollsShowing([3, 5].map((result) => ({ faces: 6, result })));
    assertEqual("dice", rolls.map(diceOf), [[{ faces: 6, results: [3, 5] }]]);
    if (hasDiceSoNice()) assertEqual("showForRoll", typeof valueAt(game, "dice3d.showForRoll"), "function");
  },

  async "Dice that a game system draws into a message are recognised by their class"(): Promise<void> {
    const drawn = await orSkip(await roll("1d6"), "dice").render();
    assertEqual("the class dice-roll", drawn.includes("dice-roll"), true);
  },

  async "A message in the chat log can be found by its id"(): Promise<void> {
    const _id = fixtureId();
    await createMessage({ _id, speaker, content, flags: newFlags({}), ...toSelf() });
    const isDrawn = (): boolean => document.querySelector(`.chat-message[data-message-id="${_id}"]`) !== null;
    assertEqual(".chat-message[data-message-id] in the main window", await waitUntil(isDrawn), true);
  },

  async "A whisper keeps its id, its readers and a flag that was added before its creation"(): Promise<void> {
    const _id = fixtureId();
    const addFlag = (message: MessageDoc): void => {
      if (isOurs(message)) message.updateSource({ flags: newFlags({ probe: 1 }) });
    };
    const send = (): Promise<void> => createMessage({ _id, speaker, content, flags: newFlags({}), ...toSelf() });
    await withHook("preCreateChatMessage", addFlag, () => awaitHook("createChatMessage", _id, send));
    const message = orSkip(game.messages.get(_id), "the message");
    assertEqual("flag", valueAt(message, `${FLAGS}.probe`), 1);
    assertEqual("readers", JSON.stringify(audienceOf(message)) === JSON.stringify(toSelf()), true);
    assertEqual("author and visibility", [message.author === game.user, message.isContentVisible], [true, true]);
    assertEqual("content and flavour", [message.content, message.flavor], [content, ""]);
    assertEqual("the timestamp", typeof message.timestamp, "number");
  },

  async "A message names its token's own actor as the speaker"(): Promise<void> {
    const [{ id: token, parent, actorId, actor }] = orSkip(fixtures.tokens, "the tokens");
    const _id = fixtureId();
    const who = { ...speaker, scene: parent?.id, token, actor: actorId };
    await createMessage({ _id, speaker: who, content, flags: newFlags({}), ...toSelf() });
    assertEqual("speakerActor", game.messages.get(_id)?.speakerActor?.uuid, actor?.uuid);
  },

  async "A public card with dice stays public and keeps its content (stopped before it is sent)"(): Promise<void> {
    const rolled = orSkip(await roll("1d100"), "dice");
    let draft: MessageDoc | undefined;
    const stop = (message: MessageDoc): boolean => {
      if (isOurs(message)) draft = message;
      return !isOurs(message);
    };
    const send = (): Promise<void> =>
      createMessage({ _id: fixtureId(), speaker, content, flags: newFlags({}), rolls: [rolled] });
    await withHook("preCreateChatMessage", stop, send);
    if (!draft) throw new Error("the hook preCreateChatMessage did not fire");
    assertEqual("readers, blind and content", [draft.whisper.length, draft.blind, draft.content], [0, false, content]);
    assertEqual("dice", plainRoll(draft)?.dice, [{ faces: 100, results: [rolled.total] }]);
    assertEqual("a roll, and its total", [draft.isRoll, draft.rolls[0]?.total], [true, rolled.total]);
  },
});
