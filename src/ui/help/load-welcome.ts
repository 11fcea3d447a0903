import type { NoticeView } from "../card/notice-types.ts";

let view: (() => NoticeView) | undefined;

/** Fetches the welcome card and registers the tour, as both are rarely needed. True if they were missing. */
export async function loadWelcome(): Promise<boolean> {
  const [{ welcomeView }, { registerTour }] = await Promise.all([import("./welcome-view.ts"), import("./tour.ts")]);
  if (view) return false;
  view = welcomeView;
  registerTour();
  return true;
}

/** Only a title until `loadWelcome` is done. */
export function welcomeIfLoaded(): NoticeView {
  return view?.() ?? { lines: [], watch: ["welcome"] };
}
