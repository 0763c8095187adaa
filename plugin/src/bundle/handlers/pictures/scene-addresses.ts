import { AddressWriter } from "../../addresses/write";
import { keptListing } from "../../pictures/listing";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

export default handler("scene_addresses", ({ listing, indexes }) => {
  const instances = keptListing(listing) ?? fail("conflict", "Too many pictures were taken at once.", "Try again.");
  const addresses = new AddressWriter();
  return indexes.map((index) => addresses.summaryOf(instances[index]));
});
