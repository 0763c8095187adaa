import { handler } from "../../runtime/handler";

export default handler("data_isolate", ({ isIsolated }) => {
  const [isOffered, backend] = pcall(() => game.GetService("HeadlessBackend" as keyof Services));
  if (isOffered && backend !== undefined) (backend as unknown as { Isolate(isOn: boolean): void }).Isolate(isIsolated);
  return {};
});
