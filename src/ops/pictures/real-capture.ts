import { StudlinkError } from "../../core/errors.js";
import type { OperationContext, Place } from "../context.js";
import { captureRead, captureTake, type Pose } from "./calls.js";
import type { FileFormat } from "./files.js";
import type { Encoded } from "./tasks.js";
import { pictureWorkers } from "./workers.js";

const SERVICES = captureTake.input.shape.service.options;

export interface CaptureRequest {
  pose?: Pose;
  gui: boolean;
  format?: FileFormat;
}

/** Tries Studio's routes in order. Where none gives a frame, answers with the reasons. */
export async function captureReally(
  context: OperationContext,
  place: Place,
  { pose, gui, format }: CaptureRequest,
): Promise<(Encoded & { service: string }) | string> {
  const reasons = new Map<string, string[]>();
  const note = (service: string, reason: string): unknown =>
    reasons.set(reason, [...(reasons.get(reason) ?? []), service]);
  for (const service of SERVICES) {
    if (service === "CaptureService" && !gui) {
      note(service, "it cannot leave out the GUI");
      continue;
    }
    try {
      const { pixels, content = "" } = await place.call(captureTake, { service, gui, pose });
      const frame = pixels ?? (await (await context.roles())[0].call(captureRead, { content }));
      const encoded = await pictureWorkers.run(context.signal, "encodeCapture", frame, format);
      if (encoded) return { ...encoded, service };
      note(service, "the frame was blank; a script tab may be in front");
    } catch (thrown) {
      context.signal.throwIfAborted();
      note(service, StudlinkError.from(thrown).message.replace(/\.$/, ""));
    }
  }
  return [...reasons].map(([reason, services]) => `${services.join(", ")}: ${reason}`).join(". ");
}
