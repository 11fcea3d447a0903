export { equestria } from "./equestria/api.ts";
export { fuzion } from "./fuzion/api.ts";
export { starFrontiers } from "./star-frontiers/api.ts";
