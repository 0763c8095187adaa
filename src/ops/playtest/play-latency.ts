import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { hasRole } from "../../core/places.js";
import { defineOperation } from "../operation.js";
import { playDelay } from "./calls.js";
import { rolesOf } from "./roles.js";

export const playLatency = defineOperation({
  name: "play_latency",
  group: "playtest",
  summary: "Give the clients of a running test network lag.",
  details: `Half of the round trip is added each way, through Studio's NetworkSettings, until the test stops. 0 takes the
lag away. Players who join later have none. If a person stops a solo test, Studio may keep the lag in its own settings.`,
  effect: "write",
  input: z.object({
    milliseconds: z.number().min(0).max(2000).describe("Round trip"),
    jitter: z.number().min(0).max(1000).optional().describe("Up to this many milliseconds more each way, at random"),
    player: z.string().min(1).optional().describe("Name or role of one client; all unless given"),
  }),
  output: z.object({ roles: z.array(z.string()), milliseconds: z.number(), jitter: z.number() }),
  positional: ["milliseconds"],
  examples: [{ title: "A slow connection for one player", args: { milliseconds: 300, player: "Player2" } }],
  async run({ milliseconds, jitter = 0, player }, context) {
    const { clients } = await rolesOf(context);
    const chosen = clients.filter(
      ({ label }) => player === undefined || hasRole(label, player) || hasRole(label, `client:${player}`),
    );
    if (chosen.length === 0) {
      const message = `No playtest has a player${player === undefined ? "" : ` ${JSON.stringify(player)}`}.`;
      throw new StudlinkError("not_found", message, { hint: 'play_players {"action":"list"} names the players.' });
    }
    const set = await Promise.all(chosen.map((client) => client.call(playDelay, { delay: milliseconds / 2, jitter })));
    return { roles: chosen.map(({ label }) => label.role), milliseconds: set[0].delay * 2, jitter: set[0].jitter };
  },
  render: ({ roles, milliseconds, jitter }): string =>
    `${roles.join(", ")}: ${milliseconds} ms round trip${jitter > 0 ? `, ${jitter} ms jitter` : ""}`,
});
