import { dataPath } from "../../host/data-folder.js";
import { TaskWorkers } from "../task-workers.js";
import type { pictureTasks } from "./tasks.js";

/** A worker is kept for minutes, since it holds compiled code and the surface of the terrain. */
export const pictureWorkers = new TaskWorkers<typeof pictureTasks>("pictures.worker.js", 300_000);

export function assetFolder(): string {
  return dataPath("cache", "assets");
}
