import Handlebars from "handlebars";
import { GlobalWindow } from "happy-dom";
import * as messages from "../../practice/client/message.ts";
import { runScreen } from "./screen-bundle.js";

const PAGE = '<ol id="chat-log"></ol><form id="chat-form"><select></select><input></form>';
const BROWSER_GLOBALS = `document DOMParser CSS Event FormData Element HTMLElement HTMLButtonElement HTMLFormElement
  HTMLInputElement HTMLSelectElement innerWidth innerHeight`.split(/\s+/);
const FRAME_MS = 16;

const precompiled = new Map();
const windows = [];

/** Compiling the templates again for every tab would take longer than most tests. */
function shareTemplates({ engine }) {
  engine.compile = (text, options) => {
    if (!precompiled.has(text)) precompiled.set(text, new Function(`return ${Handlebars.precompile(text, options)}`));
    return engine.template(precompiled.get(text)());
  };
}

/** Gives a client the practice table's chat log and windows, in a happy-dom page of its own. */
export function openScreen(client, setTimeout) {
  // A plain `Window` would also build a script context, in which nothing here runs.
  const window = new GlobalWindow({ width: 1280, height: 720, settings: { errorCapture: "disabled" } });
  windows.push(window);
  window.document.body.innerHTML = PAGE;
  shareTemplates(client.templates);
  const globals = {
    ...Object.fromEntries(BROWSER_GLOBALS.map((name) => [name, window[name]])),
    addEventListener: window.addEventListener.bind(window),
    requestAnimationFrame: (callback) => setTimeout(callback, FRAME_MS),
  };
  const screen = { window, globals };
  runScreen({ ...globals, client, messages, onDraw: (draw) => (screen.draw = draw) });
  return screen;
}

/** happy-dom holds an open window for ever, and with it a whole table, which slows every later garbage collection. */
export function closeScreens() {
  return Promise.all(windows.splice(0).map((window) => window.happyDOM.close()));
}
