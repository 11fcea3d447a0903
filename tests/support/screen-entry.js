// The parts of the practice table's page that a headless tab shows. `screen.js` supplies the two globals.
/* global client, onDraw */
import { ApplicationV2, instances } from "../../practice/seat/application.ts";
import { showChatInput } from "../../practice/seat/chat-input.ts";
import { showChatLog } from "../../practice/seat/chat-log.ts";
import { offerChatMenu } from "../../practice/seat/chat-menu.ts";
import { DialogV2 } from "../../practice/seat/dialog.ts";
import { HandlebarsApplicationMixin } from "../../practice/seat/handlebars-mixin.ts";

ApplicationV2.client = client;
Object.assign(client.globals.foundry.applications, {
  instances,
  api: { ApplicationV2, HandlebarsApplicationMixin, DialogV2 },
});
onDraw(() => [offerChatMenu, showChatLog, showChatInput].forEach((show) => show(client)));
