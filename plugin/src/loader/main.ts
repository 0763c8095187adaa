// The plugin's entry point. Nothing here waits for a frame: a multiplayer test has none until its plugins have started.
import type { HubMessage, WireError } from "../../../src/core/link-protocol";
import { BundleSlot } from "./bundle-slot";
import { CallTable } from "./calls";
import { takeConfig } from "./config";
import type { LinkStatus } from "./contract";
import { Dialer } from "./dialer";
import { claimDataModel, placeFacts, ROLE } from "./identity";
import { Link } from "./link";
import { LogCapture } from "./log-capture";
import { RefTable } from "./refs";
import type { Stream } from "./stream";
import { Swapper } from "./swap";

const { settings, prove } = takeConfig(script.FindFirstChild("Config") as StringValue);
const logs = new LogCapture();
const claim = claimDataModel(settings);
const refs = new RefTable();
const kept = new Map<string, defined>();
let isShutDown = false;

function swapRefusal(): WireError | undefined {
  if (ROLE !== "edit") return { code: "unsupported", message: "A playtest keeps the bundle that it started with." };
  if (!settings.standalone) return undefined;
  return {
    code: "refused",
    message: "This plugin was installed standalone, so it loads no bundle from the hub.",
    hint: "To update it, run `studlink install --standalone` and restart Studio.",
  };
}

const slot: BundleSlot = new BundleSlot(script.FindFirstChild("Bundle") as Folder, settings.bundleHash, {
  plugin,
  role: ROLE,
  version: settings.version,
  id: claim.identity.id,
  epoch: claim.identity.epoch,
  refs,
  keep<State extends defined>(key: string, create: () => State): State {
    if (!kept.has(key)) kept.set(key, create());
    return kept.get(key) as State;
  },
  status(): LinkStatus {
    return { ...link.status(), calls: calls.started, failures: calls.failures, running: calls.count() };
  },
  shutDown(): void {
    unload();
  },
});
const calls: CallTable = new CallTable(slot);
const swapper = new Swapper(slot, calls, prove, swapRefusal());

const link: Link = new Link(new Dialer(settings, prove), {
  introduce() {
    const { identity } = claim;
    return { identity, place: placeFacts(), bundleHash: slot.hash, clock: os.clock(), refPrefix: refs.letters };
  },
  onWelcome(stream: Stream, isNew: boolean, refPrefix: string): void {
    refs.letters ??= refPrefix;
    if (isNew) {
      calls.abandonAll();
      swapper.cancel();
    }
    logs.stream = stream;
    logs.flush();
  },
  onMessage(stream: Stream, message: HubMessage): void {
    if (message.type === "call") {
      calls.start(stream, message.id, message.deadline, message.request);
    } else if (message.type === "cancel") {
      calls.cancel(message.id, message.reason);
      swapper.cancel(message.id);
    } else if (message.type === "swap") {
      swapper.request(stream, message);
    } else {
      logs.flush();
      stream.send({ type: "pong", id: message.id, clock: os.clock(), place: placeFacts() });
    }
  },
  onTick(): void {
    if (claim.isSuperseded()) unload();
    else calls.cancelOverdue();
  },
});

function unload(): void {
  if (isShutDown) return;
  isShutDown = true;
  swapper.cancel();
  logs.stop();
  // The link goes first, so that a write which is cut short is reported as unknown and not as cancelled.
  link.stop();
  slot.stop("unload");
}

plugin.Unloading.Connect(unload);
// Unloading does not always fire in a playtest, and a socket left open there is lost until Studio restarts.
if (ROLE === "server") game.BindToClose(unload);
link.start();
// The bundle compiles while the handshake is on its way.
slot.started();
