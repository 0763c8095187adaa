import { serveTasks } from "../task-workers.js";
import { heightmapTasks } from "./heightmap.js";

serveTasks(heightmapTasks);
