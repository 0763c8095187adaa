import type { OperationContext, Place } from "../context.js";
import { playReady, playRoll } from "./calls.js";
import { unlessGone } from "./roles.js";

/** How many players have joined the test and either have a connected client or have left again. */
export async function countArrivals(server: Place, clients: Place[]): Promise<number> {
  const roll = await server.call(playRoll, {}).catch(unlessGone);
  const connected = roll?.players.filter(({ name }) => clients.some(({ label }) => label.player === name));
  return (connected?.length ?? 0) + (roll?.departures ?? 0);
}

/** Waits for the server and each client to load and spawn. Says whether game time is stepped, and what is not simulated. */
export async function awaitReady(context: OperationContext): Promise<{ simulated: boolean; gaps: string[] }> {
  const [, ...started] = await context.roles();
  const states = await Promise.all(started.map((place) => place.call(playReady, {}).catch(unlessGone)));
  return {
    simulated: states.some((state) => state?.isStepped),
    gaps: states.flatMap((state) => state?.unsimulated ?? []),
  };
}
