// One process of the soak. It plays each game whose number it is sent, and answers with the result.
import { bundleModule } from "../support/bundle.js";
import { playGame } from "./run-game.js";

const runModule = await bundleModule();

process.on("message", async ({ number, shrink }) => {
  const start = process.cpuUsage();
  const { error, script } = (await playGame(runModule, number, { shrink })) ?? {};
  const { user, system } = process.cpuUsage(start);
  process.send({
    ms: (user + system) / 1000,
    failure: error && { message: error.message, stack: error.stack, script },
  });
});
process.send("ready");
