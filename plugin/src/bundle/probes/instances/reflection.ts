import { expectEqual, type Probes } from "../../selftest/probe";
import { classProperty, findClass, findProperty } from "../../values/reflection";

export default identity<Probes>({
  "a property's type names its width, enum or class": () => {
    expectEqual(classProperty("Part", "Transparency")?.type.engineName, "float");
    expectEqual(classProperty("IntValue", "Value")?.type.engineName, "int64");
    expectEqual(classProperty("Frame", "ZIndex")?.type.engineName, "int");
    expectEqual(classProperty("Sound", "SoundId")?.type.engineName, "ContentId");
    expectEqual(classProperty("Part", "Material")?.type.enumName, "Material");
    expectEqual(classProperty("Weld", "Part0")?.type.className, "BasePart");
  },
  "a property's script type is what typeof gives": () => {
    const label = new Instance("TextLabel");
    for (const name of ["Text", "Visible", "Size", "FontFace", "Font", "TextColor3", "TextSize"] as const) {
      expectEqual(classProperty("TextLabel", name)?.type.name, typeOf(label[name]), name);
    }
    expectEqual(classProperty("Part", "CFrame")?.type.name, "CFrame");
    expectEqual(classProperty("Sound", "SoundId")?.type.name, "string");
  },
  "permits tell what a plugin may write and create": () => {
    expectEqual(classProperty("Part", "Anchored")?.writable, true, "Anchored's write permit");
    expectEqual(classProperty("Script", "Source")?.writable, true, "Source's write permit");
    expectEqual(classProperty("Part", "Mass")?.writable, false, "Mass's write permit");
    expectEqual(findClass("Workspace")?.Permits.New, undefined, "the permit to create a Workspace");
  },
  "hidden properties are found, and children are not taken for them": ({ scratch }) => {
    const part = new Instance("Part", scratch);
    expectEqual(findProperty(part, "Position")?.type.name, "Vector3");
    expectEqual(findProperty(scratch, "Part"), undefined);
  },
});
