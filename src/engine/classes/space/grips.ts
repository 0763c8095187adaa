import { defineClass, type PropertyDefinition } from "../../registry.js";
import { axisIn, positionIn } from "../../space/frames.js";

function partsOf(frame: string, prefix: string): Record<string, PropertyDefinition> {
  return {
    [`${prefix}Pos`]: positionIn(frame),
    [`${prefix}Right`]: axisIn(frame, 0),
    [`${prefix}Up`]: axisIn(frame, 1),
    [`${prefix}Forward`]: axisIn(frame, 2, -1),
  };
}

defineClass("Tool", { properties: partsOf("Grip", "Grip") });

defineClass("Accoutrement", { properties: partsOf("AttachmentPoint", "Attachment") });
