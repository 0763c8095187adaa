import { AddressWriter } from "../../addresses/write";
import { locateAll } from "../../copying/locator";
import { handler } from "../../runtime/handler";

export default handler("place_locate", ({ locations, wanted }, call) => {
  const instances = locateAll(locations, game, call);
  const addresses = new AddressWriter(() => call.pace());
  return wanted.map((index) => addresses.addressOf(instances[index]));
});
