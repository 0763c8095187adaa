import type { PanelState } from "../../../../src/core/link-protocol";
import { host } from "../host";
import type PanelView from "./view";

const REFRESH_SECONDS = 1;

/** Documented members that the typings lack. */
interface Untyped {
  Title: string;
  ClickableWhenViewportHidden: boolean;
}

interface Chrome {
  button?: PluginToolbarButton;
  widget?: DockWidgetPluginGui;
  /** Whichever bundle is running hears when they are ready. */
  onReady?: () => void;
}

/** Studio refuses a second widget with one id, so the button and widget outlast swaps of the bundle. */
const chrome = host.keep("panel", (): Chrome => {
  const made: Chrome = {};
  task.defer(() => {
    const info = new DockWidgetPluginGuiInfo(Enum.InitialDockState.Right, false, false, 320, 520, 260, 200);
    made.widget = host.plugin.CreateDockWidgetPluginGuiAsync("Studlink", info);
    made.widget.Name = "Studlink";
    (made.widget as unknown as Untyped).Title = "Studlink";
    made.button = host.plugin.CreateToolbar("Studlink").CreateButton("Studlink", "Status and settings", "");
    (made.button as unknown as Untyped).ClickableWhenViewportHidden = true;
    made.onReady?.();
  });
  return made;
});

/** The toolbar button and its dock widget. While the widget is closed it holds nothing and costs nothing. */
export class Panel {
  private view?: PanelView;
  private connections: RBXScriptConnection[] = [];

  constructor() {
    chrome.onReady = () => this.attach();
    this.attach();
  }

  receive(state: PanelState): void {
    this.view?.receive(state);
  }

  stop(): void {
    for (const connection of this.connections) connection.Disconnect();
    this.close();
  }

  private attach(): void {
    const { button, widget } = chrome;
    if (button === undefined || widget === undefined) return;
    const follow = (): void => {
      button.SetActive(widget.Enabled);
      if (!widget.Enabled) this.close();
      else if (this.view === undefined) this.open(widget);
    };
    this.connections = [
      button.Click.Connect(() => (widget.Enabled = !widget.Enabled)),
      widget.GetPropertyChangedSignal("Enabled").Connect(follow),
    ];
    // After a swap has finished, so that two bundles never draw at once.
    task.defer(follow);
  }

  private open(widget: PluginGui): void {
    const view = new (host.findModule("panel", "view") as typeof PanelView)(widget);
    this.view = view;
    task.spawn(() => {
      for (; this.view === view; task.wait(REFRESH_SECONDS)) view.refresh();
    });
  }

  private close(): void {
    this.view?.destroy();
    this.view = undefined;
  }
}
