import { fail, failureOf } from "../runtime/failure";
import { fromBase64, toBase64 } from "../values/text";

const SerializationService = game.GetService("SerializationService");

/** Yields. Gives a model file in base64. */
export function serialize(instances: Instance[]): string {
  return toBase64(SerializationService.SerializeInstancesAsync(instances));
}

/** Yields. The instances have no parent, so none of their code runs. */
export function deserialize(base64: string): Instance[] {
  const [read, outcome] = pcall(() => SerializationService.DeserializeInstancesAsync(fromBase64(base64)));
  if (!read) fail("bad_file", `Studio could not read the model: ${failureOf(outcome).message}`);
  return outcome as Instance[];
}
