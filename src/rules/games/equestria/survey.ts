import type { AttackRules, Spot } from "../../ruleset.ts";
import type { BystanderRole } from "../../attack/shot.ts";
import type { AttackValues } from "./fields.ts";
import { isShot } from "./weapons.ts";

const rise = (from: Spot, to: Spot): number => (to.elevation ?? 0) - (from.elevation ?? 0);
const distance = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y, rise(a, b));

export const survey: NonNullable<AttackRules<AttackValues>["survey"]> = (
  { shooter, target, others, isAdjacent },
  values,
) => {
  const range = distance(shooter, target);
  const [dx, dy, dz] = [(target.x - shooter.x) / range, (target.y - shooter.y) / range, rise(shooter, target) / range];

  function roleOf(other: (typeof others)[number]): BystanderRole | undefined {
    if (!other.ally || other.outOfTheWay || !isShot(values)) return undefined;
    const [x, y, z] = [other.x - shooter.x, other.y - shooter.y, rise(shooter, other)];
    const along = x * dx + y * dy + z * dz;
    const crossed = along > 0 && Math.hypot(x - along * dx, y - along * dy, z - along * dz) < other.radius;
    if (!crossed || (other.level !== target.level && other.level !== shooter.level)) return undefined;
    return along < range ? "line" : "beyond";
  }

  return {
    values: { adjacent: isAdjacent },
    bystanders: others
      .toSorted((a, b) => distance(a, shooter) - distance(b, shooter))
      .flatMap((other) => {
        const role = roleOf(other);
        return role ? [{ id: other.id, role }] : [];
      }),
  };
};
