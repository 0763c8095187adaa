import { host } from "../host";

export const IS_EDIT: boolean = host.role === "edit";
