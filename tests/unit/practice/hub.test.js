import { expect, it } from "vitest";
import { openTable } from "../../../practice/headless.ts";
import { heard, seated } from "./seats.js";

const wound = (seat, value) => seat.actor("Rook").update({ "system.stamina.value": value });
const stamina = (seat) => seat.actor("Rook").system.stamina.value;

it("relays a socket message to every other seat, the sender's second tab included, and names the sender", async () => {
  const { hub, gm, player, sit } = await seated();
  const seats = [gm, player, await sit("gm", "gm-tab2")];
  const got = seats.map(() => []);
  seats.forEach(({ game }, index) => game.socket.on("module.probe", (...args) => got[index].push(args)));
  gm.game.socket.emit("module.probe", { at: new Date(0) });
  await hub.settled();
  const message = [{ at: "1970-01-01T00:00:00.000Z" }, gm.game.user.id];
  expect(got).toEqual([[], [message], [message]]);
});

it("keeps a user active until their last tab closes, and then moves the active GM", async () => {
  const { hub, player, sit } = await seated();
  await sit("gm", "gm-tab2");
  const presence = heard(player, "userConnected");
  await sit("gm2");
  hub.close("gm");
  await hub.settled();
  expect(player.game.users.activeGM.name).toBe("Gamemaster");
  hub.close("gm-tab2");
  await hub.settled();
  expect(player.game.users.activeGM.name).toBe("Second GM");
  expect(presence.map(([user, active]) => ({ user: user.name, active }))).toEqual([
    { user: "Second GM", active: true },
    { user: "Gamemaster", active: false },
  ]);
});

it("tells every seat of a world setting and of the time", async () => {
  const { hub, gm, player } = await seated();
  const values = [];
  for (const { game } of [gm, player])
    game.settings.register("probe", "n", { scope: "world", default: 0, onChange: (n) => values.push(n) });
  const times = heard(player, "updateWorldTime");
  await gm.game.settings.set("probe", "n", 2);
  await gm.game.time.advance(60);
  await gm.game.time.advance(-6);
  await hub.settled();
  expect(values).toEqual([2, 2]);
  expect(times.map((args) => args.slice(0, 2))).toEqual([
    [60, 60],
    [54, -6],
  ]);
});

it("fails only the chosen write", async () => {
  const { hub, gm } = await seated();
  hub.fail({ type: "Actor", touches: "system.stamina" }, { skip: 1 });
  await wound(gm, 1);
  await gm.actor("Rook").update({ name: "Crow" });
  await expect(wound(gm, 2)).rejects.toThrow("injected fault");
  expect(stamina(gm)).toBe(1);
  await wound(gm, 3);
  expect(hub.writes).toHaveLength(3);
});

it("holds a write until it is released", async () => {
  const { hub, gm } = await seated();
  hub.hold((write) => write.user === "gm");
  const writing = wound(gm, 1);
  await hub.settled();
  expect(hub.held).toBe(1);
  expect(stamina(gm)).toBe(55);
  hub.release();
  await writing;
  expect(stamina(gm)).toBe(1);
});

it("closes a seat after its second write, unanswered, and the world survives", async () => {
  const { hub, gm, sit } = await seated();
  hub.closeAfter("gm", 2);
  let answered = 0;
  for (const value of [1, 2, 3]) void wound(gm, value).then(() => answered++);
  await hub.settled();
  expect(hub.seats).toEqual(["player"]);
  expect(hub.writes.length).toBe(2);
  expect(stamina(await sit("gm"))).toBe(2);
  expect(answered).toBeLessThan(2);
});

it("keeps a seat's writes in order when the latency drops, on injected timers", async () => {
  const due = [];
  let now = 0;
  const timers = { now: () => now, setTimeout: (run, ms) => due.push({ at: now + ms, run }) };
  const { hub, seat } = openTable({ timers });
  const gm = seat("gm");
  await gm.start();
  hub.latency = 2000;
  void gm.actors.getName("Rook").update({ name: "First" });
  hub.latency = 0;
  void gm.actors.getName("Rook").update({ name: "Second" });
  while (!hub.idle) {
    const next = due.sort((a, b) => a.at - b.at).shift();
    now = next.at;
    next.run();
  }
  expect(hub.writes.map(({ data }) => data[0].name)).toEqual(["First", "Second"]);
  expect(now).toBe(1000);
});
