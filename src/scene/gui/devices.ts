import type { Screen } from "./screen.js";

export type DeviceForm = "Phone" | "Tablet" | "Desktop" | "Console";

export interface Device {
  readonly id: string;
  readonly name: string;
  readonly form: DeviceForm;
  /** In landscape, in the points that GUIs are laid out in. */
  readonly width: number;
  readonly height: number;
  readonly pixelDensity: number;
  /** What a notch takes from each short side. */
  readonly notch: number;
}

type Row = [name: string, width: number, height: number, pixelDensity: number, notch?: number];

const HOME_BAR = 21;

const ROWS: Record<DeviceForm, Row[]> = {
  Phone: [
    ["iPhone 5", 568, 320, 326],
    ["iPhone SE", 667, 375, 326],
    ["iPhone 8 Plus", 736, 414, 401],
    ["iPhone X", 812, 375, 458, 44],
    ["iPhone 11", 896, 414, 326, 48],
    ["iPhone 13 mini", 812, 375, 476, 50],
    ["iPhone 14", 844, 390, 460, 47],
    ["iPhone 14 Plus", 926, 428, 458, 47],
    ["iPhone 15", 852, 393, 460, 59],
    ["iPhone 15 Pro Max", 932, 430, 460, 59],
    ["iPhone 16 Pro", 874, 402, 460, 62],
    ["iPhone 16 Pro Max", 956, 440, 460, 62],
    ["Galaxy S7", 640, 360, 577],
    ["Galaxy S9", 740, 360, 570],
    ["Galaxy S22", 780, 360, 425, 27],
    ["Galaxy A51", 914, 412, 405, 28],
    ["Pixel 5", 851, 393, 432, 49],
    ["Pixel 7", 915, 412, 416, 52],
    ["Redmi Note 9", 851, 393, 395, 30],
  ],
  Tablet: [
    ["iPad 6", 1024, 768, 264],
    ["iPad 9", 1080, 810, 264],
    ["iPad mini", 1133, 744, 326],
    ["iPad Air", 1180, 820, 264],
    ["iPad Pro 11", 1194, 834, 264],
    ["iPad Pro 13", 1366, 1024, 264],
    ["Fire 7", 1024, 600, 171],
    ["Fire HD 8", 962, 601, 189],
    ["Galaxy Tab A", 1280, 800, 224],
  ],
  Desktop: [
    ["VGA", 640, 480, 96],
    ["HD 720", 1280, 720, 96],
    ["Laptop", 1366, 768, 100],
    ["MacBook Air", 1440, 900, 227],
    ["HD 1080", 1920, 1080, 96],
    ["QHD", 2560, 1440, 109],
    ["Ultrawide", 3440, 1440, 110],
    ["4K", 3840, 2160, 163],
  ],
  Console: [
    ["Xbox One", 1920, 1080, 40],
    ["Xbox Series X", 1920, 1080, 40],
    ["PlayStation 4", 1920, 1080, 40],
    ["PlayStation 5", 1920, 1080, 40],
  ],
};

export function deviceId(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, "_");
}

export const DEVICES: readonly Device[] = Object.entries(ROWS).flatMap(([form, rows]) =>
  rows.map(([name, width, height, pixelDensity, notch = 0]) => {
    return { id: deviceId(name), name, form: form as DeviceForm, width, height, pixelDensity, notch };
  }),
);

export function screenOfDevice(
  { width, height, notch }: Pick<Device, "width" | "height" | "notch">,
  isPortrait: boolean,
): Screen {
  const bar = notch > 0 ? HOME_BAR : 0;
  return isPortrait
    ? { size: [height, width], deviceInsets: [0, notch, 0, bar] }
    : { size: [width, height], deviceInsets: [notch, 0, notch, bar] };
}
