import type { PluginCalls } from "../../generated/calls";

export type Affected = PluginCalls["instance_set"]["output"];
export type Row = Affected["instances"][number];
export type Filter = NonNullable<PluginCalls["instance_move"]["input"]["filter"]>;
export type TreeNode = PluginCalls["instance_children"]["output"]["tree"];
export type Values = Record<string, unknown>;
