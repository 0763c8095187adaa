import { readTexture } from "../../pictures/captures";
import { handler } from "../../runtime/handler";

export default handler("capture_read", ({ content }, call) => readTexture(call, content));
