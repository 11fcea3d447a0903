export type Audience = "public" | "gm" | "blind" | "self";

/** Everything in which the table's v13 and v14 differ. */
export interface Version {
  generation: 13 | 14;
  version: string;
  /** The name of the core setting, and of the option that overrides it. */
  modeKey: string;
  modes: Record<string, Audience>;
  /** Fields that this version silently drops. */
  discarded: string[];
  /** The name in `CONST` of the ways in which a wall stops a sense. */
  senseTypes: string;
  menuEntry: { label: "name" | "label"; visible: "condition" | "visible"; click: "callback" | "onClick" };
  changesInSystem: boolean;
  statusesById: boolean;
  headerOnClick: boolean;
  renderContext: boolean;
  showsIcon(effect: { showIcon: number; hasStatus: boolean; timed: boolean }): boolean;
}

export const VERSIONS: Record<13 | 14, Version> = {
  13: {
    generation: 13,
    version: "13.347",
    modeKey: "rollMode",
    modes: { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" },
    discarded: ["showIcon", "level", "levels", "depth"],
    senseTypes: "WALL_SENSE_TYPES",
    menuEntry: { label: "name", visible: "condition", click: "callback" },
    changesInSystem: false,
    statusesById: false,
    headerOnClick: false,
    renderContext: true,
    showsIcon: ({ hasStatus, timed }) => hasStatus || timed,
  },
  14: {
    generation: 14,
    version: "14.366",
    modeKey: "messageMode",
    modes: { public: "public", gm: "gm", blind: "blind", self: "self", ic: "public" },
    discarded: [],
    senseTypes: "EDGE_SENSE_TYPES",
    menuEntry: { label: "label", visible: "visible", click: "onClick" },
    changesInSystem: true,
    statusesById: true,
    headerOnClick: true,
    renderContext: false,
    showsIcon: ({ showIcon, timed }) => showIcon === 2 || (showIcon === 1 && timed),
  },
};
