import { expect, it } from "vitest";
import "../../src/engine/editor/editor.js";
import { allDefinitions } from "../../src/engine/registry.js";
import { classNames, getMember, isA } from "../../src/reflection/index.js";

function isReachable(className: string, name: string) {
  const member = classNames().flatMap((each) => (isA(each, className) && getMember(each, name)) || [])[0];
  return member !== undefined && member.aliasOf === undefined;
}

it("defines only members that reflection knows, since no script could reach any other", () => {
  const unknown = [...allDefinitions()].flatMap(([className, definitions]) =>
    definitions.flatMap(({ properties, methods, rawMethods, parameters, onListen, held = [], accepted = [] }) =>
      [...Object.keys({ ...properties, ...methods, ...rawMethods, ...parameters, ...onListen }), ...held, ...accepted]
        .filter((name) => !isReachable(className, name))
        .map((name) => `${className}.${name}`),
    ),
  );
  expect(unknown).toEqual([]);
});
