import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

const COMMANDS = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "microsoft-edge"];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"];
const WINDOWS_APPS = [
  "Chromium/Application/chrome.exe",
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** The path of an installed Chromium, Chrome or Edge. `CHROME_PATH` names one that lives somewhere unusual. */
export function findBrowser(env = process.env): string | undefined {
  if (env.CHROME_PATH) {
    if (!existsSync(env.CHROME_PATH)) throw new Error(`CHROME_PATH names ${env.CHROME_PATH}, which does not exist.`);
    return env.CHROME_PATH;
  }
  const pathFolders = env.PATH?.split(delimiter) ?? [];
  const programFolders = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]].filter((f) => f !== undefined);
  return [
    ...COMMANDS.flatMap((command) => pathFolders.map((folder) => join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_APPS.flatMap((app) => programFolders.map((folder) => join(folder, app))),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

/** For `chromium.launch`: the installed browser, kept off the network. */
export function launchOptions(): LaunchOptions {
  return {
    executablePath: findBrowser(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  };
}
