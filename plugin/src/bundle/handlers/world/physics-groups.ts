import { listOf } from "../../instances/lists";
import { lightPace } from "../../instances/walk";
import { fail } from "../../runtime/failure";
import { type Call, handler } from "../../runtime/handler";
import { didYouMean } from "../../values/near-names";
import { membersOf } from "../../world/members";

const Physics = game.GetService("PhysicsService");

function groupNames(): string[] {
  return Physics.GetRegisteredCollisionGroups().map((group) => group.name);
}

function registered(name: string): string {
  if (Physics.IsCollisionGroupRegistered(name)) return name;
  return fail(
    "not_found",
    `The collision group "${name}" is not registered`,
    didYouMean(name, groupNames()) ?? "Register it first.",
  );
}

function ignoredBy(name: string): string[] {
  return groupNames().filter((other) => !Physics.CollisionGroupsAreCollidable(name, other));
}

function setCollidable(name: string, other: string, collidable: boolean, call: Call): void {
  if (Physics.CollisionGroupsAreCollidable(name, other) === collidable) return;
  call.journal.change(
    () => Physics.CollisionGroupSetCollidable(name, other, collidable),
    () => Physics.CollisionGroupSetCollidable(name, other, !collidable),
  );
}

function assign(parts: BasePart[], name: string, call: Call): number {
  const pace = lightPace(call);
  for (const part of parts) {
    pace();
    call.journal.setProperty(part, "CollisionGroup", name);
  }
  return parts.size();
}

function unregister(name: string, call: Call): void {
  if (name === "Default") fail("bad_input", "The Default group cannot be removed");
  const parts = membersOf<BasePart>("Workspace", ["BasePart"], call).filter((part) => {
    call.pace();
    return part.CollisionGroup === name;
  });
  assign(parts, "Default", call);
  // So that a rollback restores them.
  for (const other of ignoredBy(name)) setCollidable(name, other, true, call);
  call.journal.change(
    () => Physics.UnregisterCollisionGroup(name),
    () => Physics.RegisterCollisionGroup(name),
  );
}

export default handler("physics_groups", (args, call) => {
  const { action, target, collidable } = args;
  let assigned: number | undefined;
  if (action !== "list") {
    const name = args.name ?? fail("bad_input", `${action} needs name`);
    if (action === "assign" && target === undefined) fail("bad_input", "assign needs target");
    if (
      (action === "set_collidable" || (args.with ?? collidable) !== undefined) &&
      (args.with === undefined || collidable === undefined)
    ) {
      fail("bad_input", "Give both with and collidable");
    }
    if (action === "register" && !Physics.IsCollisionGroupRegistered(name)) {
      call.journal.change(
        () => Physics.RegisterCollisionGroup(name),
        () => Physics.UnregisterCollisionGroup(name),
      );
    }
    registered(name);
    for (const other of listOf(args.with)) setCollidable(name, registered(other), collidable === true, call);
    if (target !== undefined) assigned = assign(membersOf(target, ["BasePart"], call), name, call);
    if (action === "unregister") unregister(name, call);
  }
  const counts = new Map<string, number>();
  const pace = lightPace(call);
  for (const { CollisionGroup } of membersOf<BasePart>("Workspace", ["BasePart"], call)) {
    pace();
    counts.set(CollisionGroup, (counts.get(CollisionGroup) ?? 0) + 1);
  }
  return {
    assigned,
    groups: groupNames().map((name) => ({ name, parts: counts.get(name) ?? 0, ignores: ignoredBy(name) })),
  };
});
