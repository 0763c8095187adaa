import { StudlinkError } from "../../core/errors.js";
import type { OperationContext } from "../context.js";
import type { HeadlessPlace } from "./service.js";

/** The call's place, for work that Studio lets no plugin do. */
export async function headlessPlace(context: OperationContext, verb: string): Promise<HeadlessPlace> {
  const place = await context.place();
  const headless = context.places.headless(place);
  if (headless) return headless;
  const name = JSON.stringify(place.label.name);
  throw new StudlinkError("unsupported", `${name} is open in Studio, and a plugin cannot ${verb} a place.`, {
    hint: `Ask the user to ${verb} it in Studio.`,
  });
}
