export { DND5E_PLANS } from "../../systems/dnd5e.ts";
