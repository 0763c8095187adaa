type Guide = Enum.StudioStyleGuideColor;

/** Gives GUI objects their colours from Studio's theme, now and whenever it changes. */
export class Theme {
  private readonly studio = settings().Studio;
  private readonly painters: (() => void)[] = [];
  private readonly connection = this.studio.ThemeChanged.Connect(() => {
    for (const paint of this.painters) paint();
  });

  follow(
    object: Instance,
    property: "BackgroundColor3" | "BorderColor3" | "TextColor3",
    guide: () => Guide,
  ): () => void {
    const paint = (): void => {
      (object as unknown as Record<string, Color3>)[property] = this.studio.Theme.GetColor(guide());
    };
    this.painters.push(paint);
    paint();
    return paint;
  }

  stop(): void {
    this.connection.Disconnect();
  }
}
