import type { Instance } from "../../instances/instance.js";
import { defineClass } from "../../registry.js";

/** A camera is neither saved nor replicated, so the frame stores its values. Ours are those that it had when it was set. */
function storeCamera(self: Instance, camera: Instance | undefined): Instance | undefined {
  if (!camera) return camera;
  self.write("CameraCFrame", camera.get("CFrame"), "CFrame");
  self.write("CameraFieldOfView", Math.fround((camera.get<number>("FieldOfView") * Math.PI) / 180), "Float32");
  return camera;
}

defineClass("ViewportFrame", { held: ["CurrentCamera"], properties: { CurrentCamera: { adjust: storeCamera } } });
