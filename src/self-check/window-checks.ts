import { conditionIcon } from "../referee/creature/labels.ts";
import { control, type Control } from "../ui/controls/control.ts";
import { templatePath } from "../ui/templates.ts";
import { handler, Panel } from "../ui/windows/panel.ts";
import { type Checks, Skipped, waitUntil, assertEqual } from "./check.ts";
import { FIXTURE_NAME } from "./fixtures.ts";

const part = { template: templatePath("partials/control") };

/** A form of two parts, each of which shows the number of the render that drew it. */
class Probe extends Panel<Control> {
  static override DEFAULT_OPTIONS = {
    id: "hitloc-probe",
    tag: "form",
    window: { title: FIXTURE_NAME },
    actions: { probe: handler((app: Probe, { note = "" }) => void app.handled.push(note)) },
    form: { handler: handler((app: Probe) => void app.handled.push("submit")) },
  };
  static override PARTS = { first: part, second: part };

  readonly handled: string[] = [];
  #renders = 0;

  get inputs(): HTMLInputElement[] {
    return [...this.element.querySelectorAll<HTMLInputElement>("input[name=probe]")];
  }

  protected view(): Control {
    return control(FIXTURE_NAME, { name: "probe" }, { type: "number", value: ++this.#renders, min: 1, max: 9 });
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
  assertEqual("listed once closed", foundry.applications.instances.has(probe.id), false);
};

export const windowChecks: Checks = {
  "A window opens with the module's templates and styles": withProbe((probe) => {
    const [input] = probe.inputs;
    assertEqual("listed", foundry.applications.instances.get(probe.id) === probe, true);
    assertEqual("the input", [input?.type, input?.value, input?.min, input?.max], ["number", "1", "1", "9"]);
    assertEqual("styled", getComputedStyle(probe.element).getPropertyValue("--hitloc-ground") !== "", true);
    assertEqual("inside a theme", probe.element.closest(".theme-light, .theme-dark") !== null, true);
  }),

  "A window's title bar has the help button": withProbe((probe) => {
    assertEqual("found", probe.element.querySelector(".window-header .fa-circle-question") !== null, true);
  }),

  "A window redraws one part, and keeps the focus": withProbe(async (probe) => {
    probe.inputs[1]?.focus();
    await probe.render({ parts: ["second"] });
    const values = probe.inputs.map(({ value }) => value);
    assertEqual("renders shown", values, ["1", "2"]);
    assertEqual("focus kept", probe.element.ownerDocument.activeElement === probe.inputs[1], true);
  }),

  "A form submits to its handler, and stays open": withProbe(async (probe) => {
    (probe.element as HTMLFormElement).requestSubmit();
    await waitUntil(() => probe.handled.length > 0);
    assertEqual("handled and rendered", [probe.handled, probe.rendered], [["submit"], true]);
  }),

  "A click on a shape of a diagram runs the window's action": withProbe(async (probe) => {
    probe.element.insertAdjacentHTML("beforeend", '<svg><path data-action="probe" data-note="shape" /></svg>');
    const { MouseEvent } = probe.element.ownerDocument.defaultView ?? globalThis;
    probe.element.querySelector("[data-action=probe]")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await waitUntil(() => probe.handled.length > 0);
    assertEqual("handled", probe.handled, ["shape"]);
  }),

  "A window takes the place of another with its id": withProbe(async (first) => {
    await withProbe((second) => assertEqual("open", [first.rendered, second.rendered], [false, true]))();
  }),

  "A point of the scene has a place in the page, which leads back to it"() {
    if (!canvas.ready) throw new Skipped("needs a scene in view");
    const near = canvas.clientCoordinatesFromCanvas({ x: 0, y: 0 });
    const far = canvas.clientCoordinatesFromCanvas({ x: 100, y: 100 });
    assertEqual("further right and down", [far.x > near.x, far.y > near.y], [true, true]);
    const { x, y } = canvas.canvasCoordinatesFromClient(far);
    assertEqual("the point", [Math.round(x), Math.round(y)], [100, 100]);
  },

  "The dialog on which a blast is placed lies over the whole page"() {
    const veil = document.body.appendChild(
      Object.assign(document.createElement("dialog"), { className: "hitloc-blast" }),
    );
    try {
      veil.showModal();
      const { clientWidth, clientHeight } = document.documentElement;
      const corners = [document.elementFromPoint(1, 1), document.elementFromPoint(clientWidth - 2, clientHeight - 2)];
      assertEqual(
        "on top in two corners",
        corners.map((each) => each === veil),
        [true, true],
      );
      // The circle is positioned inside the dialog, by the pointer's place in the page.
      const { x, y } = veil.getBoundingClientRect();
      assertEqual("its own corner", [x, y], [0, 0]);
    } finally {
      veil.remove();
    }
  },

  async "A condition's icon loads"() {
    await Object.assign(new Image(), { src: conditionIcon("dazed") }).decode();
  },
};
