import type { Store } from "../../dom/store.js";
import { serializeLosslessly } from "../../formats/document.js";
import type { Screen } from "../../scene/gui/index.js";
import type { InlineImage } from "./schemas.js";
import { assetFolder, pictureWorkers } from "./workers.js";

/** The ScreenGuis at the top of a store, drawn on each screen. */
export function contactSheet(
  store: Store,
  screens: { name: string; screen: Screen }[],
  signal: AbortSignal,
): Promise<InlineImage> {
  const labelled = screens.map(({ name, screen }) => ({ label: `${name} (${screen.size.join("x")})`, screen }));
  return pictureWorkers.run(signal, "contactSheet", serializeLosslessly(store, "model"), labelled, assetFolder());
}
