import { handler } from "../../runtime/handler";
import { nameWhatWasMade } from "../../runtime/step-names";

export default handler("batch_name", ({ name, addedBefore }, { journal, write }) => {
  if (name !== undefined) nameWhatWasMade(write.stepNames, name, journal.added, addedBefore);
  return journal.added.size();
});
