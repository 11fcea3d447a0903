import { readFileSync } from "node:fs";
import { expect, test } from "../support/browser/browser-table.js";

const manual = readFileSync(new URL("../../docs/dev/api.md", import.meta.url), "utf8");
const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

// What an example logs is in the comment at the end of that line.
test("the examples in the manual print what they say", async ({ table }) => {
  const { gm } = table;
  expect(examples).not.toEqual([]);
  for (const [index, code] of examples.entries()) {
    await test.step(`example ${index + 1}`, async () => {
      const system = code.includes("registerHost") ? "worldbuilding" : undefined;
      if (index === 0 || system) await table.open({ seats: "gm", system });
      await gm.select("Rook");
      await gm.target("Thug 1");
      await table.force({ d100: 15 });
      const printed = await gm.evaluate(`(async () => {
        const printed = [];
        const console = { log: (...values) => printed.push(values.map(String).join(" ")) };
        ${code}
        return printed;
      })()`);
      const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line);
      expect(promised).not.toEqual([]);
      expect(printed).toEqual(promised);

      // The next example must not find this one's dice or waiting hits.
      await table.page.evaluate(() => window.table.dice.clear());
      await gm.evaluate(async () => void (await ChatMessage.deleteDocuments([...game.messages.keys()])));
    });
  }
});
