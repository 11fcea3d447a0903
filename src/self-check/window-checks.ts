import { conditionIcon } from "../referee/victim/labels.ts";
import { control } from "../ui/controls/control.ts";
import { templatePath } from "../ui/templates.ts";
import { Panel } from "../ui/windows/panel.ts";
import { type Checks, comesTrue, same } from "./check.ts";
import { PROP_NAME } from "./props.ts";

const part = { template: templatePath("partials/control") };

/** A form of two parts, each of which shows the number of the render that drew it. */
class Probe extends Panel {
  static override DEFAULT_OPTIONS = { id: "hitloc-probe", tag: "form", window: { title: PROP_NAME } };
  static override PARTS = { first: part, second: part };

  readonly acts: string[] = [];
  #renders = 0;

  get inputs(): HTMLInputElement[] {
    return [...this.element.querySelectorAll<HTMLInputElement>("input[name=probe]")];
  }

  protected view(): object {
    return control(PROP_NAME, { name: "probe" }, { type: "number", value: ++this.#renders, min: 1, max: 9 });
  }

  protected override act(action: string): void {
    this.acts.push(action);
  }
}

const withProbe = (check: (probe: Probe) => Promise<void> | void) => async (): Promise<void> => {
  const probe = new Probe();
  try {
    await probe.show();
    await check(probe);
  } finally {
    await probe.close({ animate: false });
  }
  same("listed once closed", foundry.applications.instances.has(probe.id), false);
};

export const windowChecks: Checks = {
  "A window opens with the module's templates and styles": withProbe((probe) => {
    const [input] = probe.inputs;
    same("listed", foundry.applications.instances.get(probe.id) === probe, true);
    same("the input", [input?.type, input?.value, input?.min, input?.max], ["number", "1", "1", "9"]);
    same("styled", getComputedStyle(probe.element).getPropertyValue("--hitloc-ground") !== "", true);
    same("inside a theme", probe.element.closest(".theme-light, .theme-dark") !== null, true);
  }),

  "A window redraws one part, and keeps the focus": withProbe(async (probe) => {
    probe.inputs[1]?.focus();
    await probe.render({ parts: ["second"] });
    const values = probe.inputs.map(({ value }) => value);
    same("renders shown", values, ["1", "2"]);
    same("focus kept", probe.element.ownerDocument.activeElement === probe.inputs[1], true);
  }),

  "A form without a handler submits to the module, and stays open": withProbe(async (probe) => {
    (probe.element as HTMLFormElement).requestSubmit();
    await comesTrue(() => probe.acts.length > 0);
    same("acts and rendered", [probe.acts, probe.rendered], [["submit"], true]);
  }),

  async "A condition's icon loads"() {
    await Object.assign(new Image(), { src: conditionIcon("dazed") }).decode();
  },
};
