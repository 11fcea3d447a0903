import type { Data } from "../shared/data.ts";
import { Document } from "./document.ts";

/** Its results are plain data here, as the module only reads them through `toObject`. */
export class RollTable extends Document {
  toDragData(): Data {
    return { type: this.documentName, uuid: this.uuid };
  }
}
