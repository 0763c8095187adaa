import { addPointer, newFolder } from "../../copying/manifest";
import { isFixed } from "../../copying/members";
import { deserialize, serialize } from "../../copying/serialization";
import { expectEqual, type Probes } from "../../selftest/probe";

const Workspace = game.GetService("Workspace");

export default identity<Probes>({
  "services and Terrain are not creatable, and parts are": ({ scratch }) => {
    expectEqual(isFixed(Workspace) && isFixed(Workspace.Terrain), true, "fixed");
    expectEqual(isFixed(new Instance("MeshPart", scratch)), false, "a MeshPart fixed");
  },
  "serializing keeps the order of like-named children, and skips unarchivable ones": ({ scratch }) => {
    for (const number of $range(1, 20)) newFolder("Twin", scratch).SetAttribute("Number", number);
    scratch.GetChildren()[0].Archivable = false;
    const [copy] = deserialize(serialize([scratch]));
    const numbers = copy.GetChildren().map((child) => child.GetAttribute("Number") as number);
    expectEqual(numbers.size(), 19, "the number of children");
    for (const index of $range(0, 18)) expectEqual(numbers[index], index + 2, `child ${index + 1}`);
  },
  "serializing keeps references between roots": ({ scratch }) => {
    const [holder, target] = [newFolder("Holder"), newFolder("Target", scratch)];
    addPointer("Pointer", target, holder);
    const copies = deserialize(serialize([holder, target]));
    const pointer = copies.find(({ Name }) => Name === "Holder")?.FindFirstChildOfClass("ObjectValue");
    expectEqual(pointer?.Value, copies.find(({ Name }) => Name === "Target") ?? false, "the reference");
  },
  "all of the terrain can be copied into a region and serialized": () => {
    const { Terrain } = Workspace;
    expectEqual(Terrain.MaxExtents.Min, new Vector3int16(-32000, -32000, -32000), "the lowest voxel");
    const [copy] = deserialize(serialize([Terrain.CopyRegion(Terrain.MaxExtents)]));
    expectEqual(copy.ClassName, "TerrainRegion", "the class");
  },
});
