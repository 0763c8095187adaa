/** The service that only the headless engine offers. */
export interface Simulation {
  /** Whether game time stands still until it is asked for. */
  readonly IsStepped: boolean;
  readonly Time: number;
  /** In the server, for every message of a remote: its kind, whether it goes to the server, remote, player, values. */
  readonly RemoteTraffic: RBXScriptSignal;
  /** Makes the next test a stepped one. */
  PrepareTest(seed?: number): void;
  StepAsync(frames: number): void;
  /** Frames run as fast as they can until this is disconnected. */
  Run(): RBXScriptConnection;
  /** A line about the loose parts and constraints that Roblox would move. */
  DescribeUnsimulated(): string | undefined;
  /** Moves the clock on, with no frames. */
  Jump(seconds: number): void;
}

const [isOffered, service] = pcall(() => game.GetService("HeadlessSimulation" as keyof Services));

export const simulation = isOffered ? (service as unknown as Simulation | undefined) : undefined;
