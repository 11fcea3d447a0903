import { numberOf } from "../field.ts";
import type { Ruleset, Spot } from "../ruleset.ts";
import type { BystanderRole } from "../shot.ts";
import type { AttackValues } from "./fields.ts";
import { isBlast, isShot } from "./weapons.ts";

const distance = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

export const survey: NonNullable<Ruleset<AttackValues>["survey"]> = ({ shooter, target, others, square }, values) => {
  const range = distance(shooter, target);
  const [dx, dy] = [(target.x - shooter.x) / range, (target.y - shooter.y) / range];

  function roleOf(other: (typeof others)[number]): BystanderRole | undefined {
    if (isBlast(values)) return distance(other, target) - other.radius < numberOf(values, "blast") ? "area" : undefined;
    const [x, y] = [other.x - shooter.x, other.y - shooter.y];
    const along = x * dx + y * dy;
    const crossed = along > 0 && Math.abs(x * dy - y * dx) < other.radius;
    if (!crossed || !other.ally || !isShot(values)) return undefined;
    return along < range ? "line" : "beyond";
  }

  return {
    // Scenes in metres have squares such as 1.524, where a gap of one square may come out a hair short.
    values: { adjacent: range - shooter.radius - target.radius < square * 0.999 },
    bystanders: others
      .toSorted((a, b) => distance(a, shooter) - distance(b, shooter))
      .flatMap((other) => {
        const role = roleOf(other);
        return role ? [{ id: other.id, role }] : [];
      }),
  };
};
