import { resolveAll } from "../addresses/resolve";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";

interface QueryFilter {
  include?: string | string[];
  exclude?: string | string[];
  collision_group?: string;
  collidable?: boolean;
}

export function applyFilter(
  params: RaycastParams | OverlapParams,
  filter: QueryFilter,
  call: Call,
  alsoExcluded: Instance[] = [],
): void {
  const pace = (): void => call.pace();
  const group = filter.collision_group;
  if (group !== undefined) {
    if (!game.GetService("PhysicsService").IsCollisionGroupRegistered(group)) {
      fail("not_found", `The collision group "${group}" is not registered`);
    }
    params.CollisionGroup = group;
  }
  params.RespectCanCollide = filter.collidable === true;
  const excluded = [...alsoExcluded, ...resolveAll(filter.exclude ?? [], pace)];
  if (filter.include === undefined) {
    params.FilterDescendantsInstances = excluded;
  } else if (excluded.isEmpty()) {
    params.FilterType = Enum.RaycastFilterType.Include;
    params.FilterDescendantsInstances = resolveAll(filter.include, pace);
  } else {
    // Only these newer properties can do both at once.
    params.IncludeInstances = resolveAll(filter.include, pace);
    params.ExcludeInstances = excluded;
  }
}
