import { hasPersonEdited } from "../../launch/person-edits";
import { handler } from "../../runtime/handler";
import { undoState } from "../../runtime/undo-steps";

export default handler("launch_state", ({ stamp }) => {
  const isStamped = game.GetService("CoreGui" as keyof Services).FindFirstChild(stamp) !== undefined;
  return {
    isStamped,
    editedByPerson: isStamped && hasPersonEdited(),
    editedByCalls: !undoState.done.isEmpty() || undoState.hasUnrecordedChanges,
  };
});
