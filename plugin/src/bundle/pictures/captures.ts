import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { toBase64 } from "../values/text";

export interface Pixels {
  width: number;
  height: number;
  /** RGBA, compressed with Zstandard, in base64. */
  data: string;
}

type Pacer = Pick<Call, "checkAlive" | "pace">;

/** A window that draws nothing for this long is minimised or hidden. */
const FRAME_SECONDS = 1;
/** A capture can stay pending for ever. */
const CAPTURE_SECONDS = 3;
/** One long frame must not use up the whole wait. */
const FEWEST_POLLS = 5;
const TILE = 1024;

function waitFor(call: Pacer, seconds: number, problem: string, isDone: () => boolean): void {
  const limit = os.clock() + seconds;
  for (let polls = 0; !isDone(); polls++) {
    if (os.clock() > limit && polls >= FEWEST_POLLS) fail("unsupported", problem);
    call.checkAlive();
    task.wait();
  }
}

/** Until Studio has drawn anew, a capture would show an earlier state. */
function waitForFreshFrame(call: Pacer): void {
  let frames = 0;
  const counter = game.GetService("RunService").RenderStepped.Connect(() => frames++);
  try {
    for (const wanted of [1, 2, 3]) {
      waitFor(call, FRAME_SECONDS, "Studio is drawing no frames; it may be minimised", () => frames >= wanted);
    }
  } finally {
    counter.Disconnect();
  }
}

function packed(rgba: buffer, size: Vector2): Pixels {
  const compressed = game.GetService("EncodingService").CompressBuffer(rgba, Enum.CompressionAlgorithm.Zstd, 1);
  return { width: size.X, height: size.Y, data: toBase64(compressed) };
}

export function captureByStudio(call: Pacer, showsGui: boolean): Pixels {
  const service = game.GetService("StudioCaptureService");
  if (!service.CanCaptureScreenshot()) fail("unsupported", "this Studio does not allow it");
  waitForFreshFrame(call);
  const capture = service.CaptureScreenshot({
    Format: Enum.StudioCaptureScreenshotFormat.RGBA8,
    UICaptureMode: showsGui ? Enum.UICaptureMode.All : Enum.UICaptureMode.None,
  });
  const has = (status: EnumItem): boolean => capture.BufferStatus === status;
  const { Ready, Error } = Enum.StudioCaptureBufferStatus;
  waitFor(call, CAPTURE_SECONDS, "the capture stayed pending", () => has(Ready) || has(Error));
  if (!has(Ready)) fail("unsupported", (capture.GetErrors() as string[]).join("; "));
  return packed(capture.GetBuffer(), capture.Resolution);
}

let lastContent: string | undefined;

/** Gives the id of a temporary texture, which only the edit DataModel of the same process can read. */
export function captureToTexture(call: Pacer): string {
  waitForFreshFrame(call);
  let content: string | undefined;
  game.GetService("CaptureService").CaptureScreenshot((id) => {
    content = id;
  });
  waitFor(call, CAPTURE_SECONDS, "the capture never arrived", () => content !== undefined);
  if (content === lastContent) fail("unsupported", "it gave the previous frame again");
  lastContent = content;
  return content as string;
}

export function readTexture(call: Pacer, content: string): Pixels {
  const image = game.GetService("AssetService").CreateEditableImageAsync(Content.fromUri(content));
  try {
    const { X: width, Y: height } = image.Size;
    const rgba = buffer.create(width * height * 4);
    for (let top = 0; top < height; top += TILE) {
      for (let left = 0; left < width; left += TILE) {
        call.pace();
        const size = new Vector2(math.min(TILE, width - left), math.min(TILE, height - top));
        const tile = image.ReadPixelsBuffer(new Vector2(left, top), size);
        for (const row of $range(0, size.Y - 1)) {
          buffer.copy(rgba, ((top + row) * width + left) * 4, tile, row * size.X * 4, size.X * 4);
        }
      }
    }
    return packed(rgba, image.Size);
  } finally {
    image.Destroy();
  }
}
