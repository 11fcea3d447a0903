export { PF2E_PLANS } from "../../systems/pf2e.ts";
