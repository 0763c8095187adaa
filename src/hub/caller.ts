import type { Caller } from "../core/hub-protocol.js";
import type { PlaceLabel } from "../core/places.js";
import { dataFolder } from "../host/data-folder.js";
import type { Hub } from "./hub.js";

/** A client as the hub knows it: who it is, and which place is its own. */
export class HubCaller {
  readonly hub: Hub;
  readonly identity: Caller;
  place?: PlaceLabel;
  /** What the same place would be known by if it connected anew. */
  placeOrigin?: string;
  hasLeft = false;
  readonly #onBound?: (place: PlaceLabel | undefined) => void;

  constructor(hub: Hub, identity: Caller, onBound?: (place: PlaceLabel | undefined) => void) {
    this.hub = hub;
    this.identity = identity;
    this.place = identity.place;
    this.#onBound = onBound;
  }

  bind(place: PlaceLabel | undefined, origin?: string): void {
    this.placeOrigin = origin;
    if (place?.id === this.place?.id) return;
    this.place = place;
    this.#onBound?.(place);
  }
}

/** A caller that makes one call and has no process of its own, so no variables and no working folder. */
export function passingCaller(id: string): Caller {
  return { id, cwd: dataFolder(), environment: {}, readOnly: false, noCode: false, transient: true };
}
