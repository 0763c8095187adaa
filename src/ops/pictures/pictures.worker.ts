import { serveTasks } from "../task-workers.js";
import { pictureTasks } from "./tasks.js";

serveTasks(pictureTasks);
