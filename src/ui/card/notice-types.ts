import type { ConditionRow } from "../conditions.ts";
import type { Button, Control } from "../controls/control.ts";
import type { BodyPickerView } from "../diagram/body-picker.ts";
import type { HealthView } from "../diagram/wound-marks.ts";

/** The part of a notice that is about one actor or one attack. */
export interface NoticeGroup {
  name?: string;
  figure?: BodyPickerView;
  health?: HealthView | undefined;
  /** The uuid of the actor for whom a button opens the Heal window. */
  patient?: string | false;
  facts?: string[];
  conditions?: ConditionRow[];
  lines?: string[];
  buttons?: Button[];
}

/** What the notice template draws. */
export interface NoticeView {
  title?: string;
  lines: string[];
  controls?: Control[];
  groups?: NoticeGroup[] | undefined;
  buttons?: Button[] | false;
  /** The uuid of the actor for whom a button opens the Attack window. */
  attacker?: string | false | undefined;
  /** One of `CARD_COMMANDS`, as a button. */
  command?: { id: string; label: string } | false;
  /** Buttons that pass time. */
  stretches?: Button[];
  /** The subjects of `refreshCards` for which the notice is drawn again. */
  watch?: string[];
}
