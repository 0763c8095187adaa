import { currentCamera, moveCamera, poseOf, releaseCamera } from "../../pictures/camera";
import { handler } from "../../runtime/handler";

export default handler("camera_move", ({ pose }) => {
  if (pose) moveCamera(pose);
  else releaseCamera();
  return poseOf(currentCamera());
});
