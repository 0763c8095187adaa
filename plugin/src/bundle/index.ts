import type { Bundle } from "../loader/contract";
import { Dispatcher } from "./runtime/dispatcher";

const bundle: Bundle = new Dispatcher();
export default bundle;
