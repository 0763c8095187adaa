import { backendOf, recordSent } from "../../backend/backend.js";
import { infoAbout } from "../../backend/look-ups.js";
import { offerReceipts, receiptsOf } from "../../backend/receipts.js";
import { request, requireServer, userIdOf } from "../../backend/requests.js";
import { onJoin, withServerAndClient } from "../../backend/sides.js";
import type { Instance } from "../../instances/instance.js";
import type { LuauFunction } from "../../luau-function.js";
import { defineClass, type Method, notSimulated } from "../../registry.js";
import { connectCallback } from "../../scheduler/callbacks.js";
import type { Connection } from "../../scheduler/signal.js";
import type { World } from "../../world.js";

/** Lets scripts that wait for something before they set ProcessReceipt do so. */
const JOIN_RECEIPT_SECONDS = 1;

/** No dialog is drawn: the player answers in the next frame, as the option `purchases` says. */
function prompt(item: string, event: string, buy: (world: World, userId: number, id: number) => boolean): Method {
  return ({ world }, player: Instance, id: number): void => {
    if (world.role === "client" && player !== world.localPlayer) {
      throw new Error("MarketplaceService: a LocalScript can only prompt the local player");
    }
    const userId = userIdOf(player);
    const backend = backendOf(world);
    world.gameRealm.after(0, () => {
      const isWilling = backend.fact("options", "purchases") !== "decline" && !backend.isFailing("MarketplaceService");
      const bought = isWilling && buy(world, userId, id);
      recordSent(world, "purchase", { user: userId, item, id, bought });
      withServerAndClient(player, (twin) => {
        twin.world.service("MarketplaceService").fire(event, item === "product" ? userId : twin, id, bought);
        if (bought && item === "product" && twin.world.role === "server") offerReceipts(twin.world, userId);
      });
    });
  };
}

function buyProduct(world: World, userId: number, ProductId: number): boolean {
  const backend = backendOf(world);
  const receipt = { PurchaseId: backend.newId(), ProductId };
  backend.setFact("receipts", userId, [...(backend.fact("receipts", userId) ?? []), receipt]);
  return true;
}

function buyOnce(kind: "passes" | "assets"): (world: World, userId: number, id: number) => boolean {
  return (world, userId, id) => backendOf(world).grant(kind, userId, id);
}

function bindReceiptHandler(self: Instance, type: string, callback: LuauFunction, productIds?: number[]): Connection {
  requireServer(self.world, "BindReceiptHandler can only be called on the server.");
  if (type !== "DeveloperProduct") throw notSimulated(`A receipt of type ${type}`);
  const connection = connectCallback(self.signal("receipt handlers"), callback);
  receiptsOf(self.world).handlers.push({ callback, connection, productIds });
  return connection;
}

const playerOwns =
  (kind: "passes" | "assets"): Method =>
  (self, player: Instance, id: number) =>
    request(self, () => backendOf(self.world).owns(kind, userIdOf(player), id));

const productInfo: Method = (self, id: number) =>
  request(self, () =>
    infoAbout(self.world, "product", id, {
      AssetId: id,
      ProductId: id,
      TargetId: id,
      Description: "",
      IsForSale: true,
    }),
  );

defineClass("MarketplaceService", {
  start: (world) =>
    onJoin(world, (player) =>
      world.gameRealm.after(JOIN_RECEIPT_SECONDS, () => offerReceipts(world, userIdOf(player))),
    ),
  methods: {
    PromptProductPurchase: prompt("product", "PromptProductPurchaseFinished", buyProduct),
    PromptGamePassPurchase: prompt("pass", "PromptGamePassPurchaseFinished", buyOnce("passes")),
    PromptPurchase: prompt("asset", "PromptPurchaseFinished", buyOnce("assets")),
    PromptBundlePurchase: prompt("bundle", "PromptBundlePurchaseFinished", buyOnce("assets")),
    BindReceiptHandler: bindReceiptHandler,
    UserOwnsGamePassAsync: (self, userId: number, id: number) =>
      request(self, () => backendOf(self.world).owns("passes", userId, id)),
    PlayerOwnsAsset: playerOwns("assets"),
    PlayerOwnsAssetAsync: playerOwns("assets"),
    PlayerOwnsBundle: playerOwns("assets"),
    PlayerOwnsBundleAsync: playerOwns("assets"),
    GetProductInfo: productInfo,
    GetProductInfoAsync: productInfo,
    GetUserSubscriptionStatusAsync: () => ({ IsSubscribed: false, IsRenewing: false }),
  },
  accepted: ["PromptPremiumPurchase", "PromptSubscriptionPurchase", "PromptCancelSubscription", "OpenShop"],
});

defineClass("GamePassService", { methods: { PlayerHasPass: playerOwns("passes") } });
