import { withCamera } from "../../pictures/camera";
import { captureByStudio, captureToTexture } from "../../pictures/captures";
import { handler } from "../../runtime/handler";

let isCapturing = false;

export default handler("capture_take", ({ service, gui, pose }, call) => {
  // Two at once would take each other's camera for the user's.
  while (isCapturing) {
    call.checkAlive();
    task.wait();
  }
  isCapturing = true;
  try {
    return withCamera(pose, () =>
      service === "StudioCaptureService" ? { pixels: captureByStudio(call, gui) } : { content: captureToTexture(call) },
    );
  } finally {
    isCapturing = false;
  }
});
