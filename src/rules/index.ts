export { equestria } from "./games/equestria/api.ts";
export { fuzion } from "./games/fuzion/api.ts";
export { starFrontiers } from "./games/star-frontiers/api.ts";
