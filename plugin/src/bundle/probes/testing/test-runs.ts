import { expectEqual, type Probes } from "../../selftest/probe";
import { readProperty } from "../../values/reflection";

export default identity<Probes>({
  "the traceback of a waiting thread has a script and line on each row": () => {
    const waiting = coroutine.create(() => coroutine.yield());
    coroutine.resume(waiting);
    const [message, frame] = debug.traceback(waiting, "message").split("\n");
    expectEqual(message, "message");
    expectEqual(frame.match("^.+:%d+")[0] !== undefined, true, `the shape of "${frame}"`);
  },
  "a query finds both kinds of remote event": ({ scratch }) => {
    new Instance("RemoteEvent", scratch);
    new Instance("UnreliableRemoteEvent", scratch);
    expectEqual(scratch.QueryDescendants("BaseRemoteEvent").size(), 2);
  },
  "a plugin can listen to the Script Profiler": () => {
    expectEqual(typeOf(readProperty(game.GetService("ScriptProfilerService"), "OnNewData")), "RBXScriptSignal");
  },
});
