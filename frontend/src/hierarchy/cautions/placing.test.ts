import { expect, test } from "vitest";
import type { Concept } from "../../api/types";
import { carryOver, mergeWithNext, moveAction, moveEdge, remove, split } from "../edits";
import type { Tree } from "../tree";
import { keepCautions, withCautions } from "./placing";

function step(id: string, start: number, end: number, told: Record<string, number> = {}): Concept {
  const rest = {
    caption: id,
    caption_source: "generated",
    confidence: 1,
    concept_type: "",
  } as const;
  const children = [{ ...rest, id: `${id}.1`, start, end, children: [] }];
  const cautions = Object.entries(told).map(([text, start]) => ({ text, start }));
  return { ...rest, id, start, end, children, cautions };
}

const TREE = [
  step("a", 0, 20, { ice: 4 }),
  step("b", 20, 40, { film: 22, pop: 36 }),
  step("c", 40, 60),
];
const told = (tree: Tree) => tree.map(({ cautions }) => cautions?.map(({ text }) => text).join());

test.each([
  ["split", split(TREE, "b", 30), ["ice", "film", "pop", ""]],
  ["merge", mergeWithNext(TREE, "a"), ["ice,film,pop", ""]],
  ["moved boundary", moveEdge(TREE, "a", "end", 25, 60), ["ice,film", "pop", ""]],
  ["deleted step", remove(TREE, "b"), ["ice,film", "pop"]],
  ["emptied step", moveAction(TREE, "b.1", "next"), ["ice", "film,pop"]],
  ["removal", withCautions(TREE, "a", []), ["", "film,pop", ""]],
])("cautions are in place after a %s", (_, edited, expected) => {
  expect(told(keepCautions(TREE, edited))).toEqual(expected);
});

test("a correction is carried over to a tree that was refined meanwhile", () => {
  const mine = withCautions(TREE, "b", [{ text: "wrap", start: 22 }]);
  const theirs = [step("x", 0, 30, { ice: 4, film: 22 }), step("y", 30, 60, { pop: 36, new: 50 })];
  expect(told(carryOver(TREE, mine, theirs))).toEqual(["ice,wrap", "new"]);
});
