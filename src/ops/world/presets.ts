type Values = Record<string, unknown>;

interface Look {
  time: number;
  brightness: number;
  /** Indoors, then outdoors. */
  ambient: [string, string];
  /** Density, haze, glare, colour and decay. */
  air: [number, number, number, string, string];
  /** Saturation, contrast and tint. */
  grade: [number, number, string];
  cloudCover: number;
}

export const PRESET_NAMES = ["day", "sunset", "night", "overcast", "foggy", "horror", "space"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

// biome-ignore format: a table
const LOOKS: Record<PresetName, Look> = {
  day:      { time: 14,   brightness: 3,   ambient: ["#464646", "#808080"], air: [0.25, 0,   0,   "#c7d5e6", "#6a707d"], grade: [0.05,  0.05,  "#ffffff"], cloudCover: 0.5 },
  sunset:   { time: 17.6, brightness: 2.5, ambient: ["#46342e", "#966e64"], air: [0.32, 1.8, 0.8, "#ffb07a", "#b4586e"], grade: [0.15,  0.08,  "#ffe8d2"], cloudCover: 0.55 },
  night:    { time: 0,    brightness: 1,   ambient: ["#323a5a", "#6470a0"], air: [0.3,  0.5, 0,   "#28345a", "#141a30"], grade: [-0.15, 0.05,  "#d2dcff"], cloudCover: 0.4 },
  overcast: { time: 13,   brightness: 0.8, ambient: ["#5a5c60", "#969aa0"], air: [0.38, 3,   0,   "#b0b5bc", "#80858c"], grade: [-0.25, -0.05, "#f0f4fa"], cloudCover: 0.92 },
  foggy:    { time: 9,    brightness: 1,   ambient: ["#64686c", "#a0a5aa"], air: [0.62, 4,   0,   "#cdd2d6", "#a5abb0"], grade: [-0.2,  -0.05, "#ffffff"], cloudCover: 0.8 },
  horror:   { time: 1,    brightness: 0.4, ambient: ["#1e2622", "#55645e"], air: [0.55, 3,   0,   "#1e2823", "#0a0f0c"], grade: [-0.55, 0.2,   "#d2e6d7"], cloudCover: 0.85 },
  space:    { time: 0,    brightness: 3,   ambient: ["#32323c", "#6e6e82"], air: [0,    0,   0,   "#000000", "#000000"], grade: [0,     0.15,  "#ffffff"], cloudCover: 0 },
};

/** Every preset sets the same properties, so none shows through the next. */
export function presetSections(name: PresetName): Record<string, Values> {
  const { time, brightness, ambient, air, grade, cloudCover } = LOOKS[name];
  const [Density, Haze, Glare, Color, Decay] = air;
  const [Saturation, Contrast, TintColor] = grade;
  return {
    lighting: {
      ClockTime: time,
      Brightness: brightness,
      Ambient: ambient[0],
      OutdoorAmbient: ambient[1],
      ExposureCompensation: 0,
    },
    atmosphere: { Density, Offset: 0, Haze, Glare, Color, Decay },
    color_correction: { Enabled: true, Brightness: 0, Saturation, Contrast, TintColor },
    clouds: { Enabled: cloudCover > 0, Cover: cloudCover },
    sky: { StarCount: name === "space" ? 5000 : 3000, CelestialBodiesShown: name !== "space" },
  };
}
