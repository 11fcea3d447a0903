export { starFrontiers } from "./star-frontiers/api.ts";
