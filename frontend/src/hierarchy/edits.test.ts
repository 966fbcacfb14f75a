import { expect, test } from "vitest";
import {
  addStep,
  carryOver,
  edgeRange,
  mergeWithNext,
  moveAction,
  moveEdge,
  remove,
  rename,
  setPicture,
  split,
} from "./edits";
import { boundariesOf, treeOf } from "./samples";
import type { Tree } from "./tree";

const LENGTH = 60;
const tree = treeOf([5, 10, 20], [20, 24, 30], [40, 50]);

// prettier-ignore
test.each<[string, Tree, number[][]]>([
  ["a shared boundary moves both steps", moveEdge(tree, "1", "end", 22, LENGTH), [[5, 10, 22], [22, 24, 30], [40, 50]]],
  ["an action that a boundary passes changes step", moveEdge(tree, "2", "start", 26, LENGTH), [[5, 10, 20, 26], [26, 30], [40, 50]]],
  ["an outer action's edge is its step's", moveEdge(tree, "1.1", "start", 2.04, LENGTH), [[2, 10, 20], [20, 24, 30], [40, 50]]],
  ["a free edge stops short of passing an action", moveEdge(tree, "2", "end", 21, LENGTH), [[5, 10, 20], [20, 24, 24.2], [40, 50]]],
  ["so it can be dragged back", moveEdge(moveEdge(tree, "1", "start", 15, LENGTH), "1", "start", 5, LENGTH), boundariesOf(tree)],
  ["an edit is carried over to another tree", carryOver(tree, remove(rename(tree, "1", "mix"), "3"), treeOf([0, 15, 30], [30, 60])), [[0, 5], [5, 10, 20], [20, 30], [30, 40], [50, 60]]],
  ["an edge stops at the next step", moveEdge(tree, "2", "end", 55, LENGTH), [[5, 10, 20], [20, 24, 40], [40, 50]]],
  ["an edge stops at the video's end", moveEdge(tree, "3", "end", 99, LENGTH), [[5, 10, 20], [20, 24, 30], [40, 60]]],
  ["an inner boundary stays in its step", moveEdge(tree, "1.1", "end", 45, LENGTH), [[5, 19.8, 20], [20, 24, 30], [40, 50]]],
  ["splitting a step splits the action there", split(tree, "1", 15), [[5, 10, 15], [15, 20], [20, 24, 30], [40, 50]]],
  ["a split beside a boundary falls on it", split(tree, "1", 10.1), [[5, 10], [10, 20], [20, 24, 30], [40, 50]]],
  ["splitting an action", split(tree, "3.1", 44), [[5, 10, 20], [20, 24, 30], [40, 44, 50]]],
  ["merging steps takes in the gap", mergeWithNext(tree, "2"), [[5, 10, 20], [20, 24, 40, 50]]],
  ["merging actions", mergeWithNext(tree, "1.1"), [[5, 20], [20, 24, 30], [40, 50]]],
  ["a deleted step leaves a gap", remove(tree, "2"), [[5, 10, 20], [40, 50]]],
  ["a deleted action leaves none", remove(tree, "2.1"), [[5, 10, 20], [20, 30], [40, 50]]],
  ["a new step fills its gap", addStep(tree, 33, LENGTH), [[5, 10, 20], [20, 24, 30], [30, 40], [40, 50]]],
  ["an action moves to the next step", moveAction(tree, "1.2", "next"), [[5, 10], [10, 20, 24, 30], [40, 50]]],
  ["an action moves over a gap", moveAction(tree, "2.2", "next"), [[5, 10, 20], [20, 24], [24, 40, 50]]],
  ["a step left with no action goes", moveAction(tree, "3.1", "previous"), [[5, 10, 20], [20, 24, 40, 50]]],
])("%s", (_, edited, boundaries) => {
  expect(boundariesOf(edited)).toEqual(boundaries);
});

test("a moved action keeps its id and caption", () => {
  const [, second] = moveAction(rename(tree, "1.2", "stir"), "1.2", "next");
  expect(second).toMatchObject({ id: "2", caption: "2" });
  expect(second!.children[0]).toMatchObject({ id: "1.2", caption: "stir", caption_source: "user" });
});

test("an action that only stands in for its step follows it", () => {
  const actions = (edited: Tree, high: number) => edited[high]!.children.map((it) => it.caption);
  const added = addStep(tree, 33, LENGTH);
  const named = rename(added, added[2]!.id, "rest");
  expect(actions(named, 2)).toEqual(["rest"]);
  expect(actions(rename(named, added[2]!.id, "cool"), 2)).toEqual(["cool"]);
  expect(actions(mergeWithNext(added, "2"), 1)).toEqual(["2.1", "2.2"]);
  expect(actions(rename(tree, "3", "bake"), 2)).toEqual(["3.1"]);
  const unnamed = treeOf([0, 9]);
  unnamed[0]!.children[0]!.caption_source = "none";
  expect(actions(rename(unnamed, "1", "bake"), 0)).toEqual(["bake"]);
});

test("how far an edge can move", () => {
  expect(edgeRange(tree, "1", "end", LENGTH)).toEqual([5.2, 29.8]);
  expect(edgeRange(tree, "1.1", "end", LENGTH)).toEqual([5.2, 19.8]);
  expect(edgeRange(tree, "3.1", "start", LENGTH)).toEqual([30, 49.8]);
});

test("an impossible edit gives back the same tree", () => {
  const only = treeOf([0, 9]);
  expect(remove(only, "1")).toBe(only);
  for (const edited of [
    split(tree, "1", 5),
    split(tree, "1", 35),
    mergeWithNext(tree, "3"),
    mergeWithNext(tree, "1.2"),
    remove(tree, "3.1"),
    addStep(tree, 7, LENGTH),
    moveAction(tree, "1", "next"),
    moveAction(tree, "3.1", "next"),
    moveEdge(tree, "1", "end", 20, LENGTH),
    rename(tree, "1", ""),
    rename(tree, "gone", "stir"),
  ]) {
    expect(edited).toBe(tree);
  }
});

/** The server's rules for a tree. */
function faultsOf(tree: Tree) {
  const all = tree.flatMap((step) => [step, ...step.children]);
  const faults = {
    empty: !tree.length,
    "ids repeat": new Set(all.map(({ id }) => id)).size < all.length,
    "bad span": all.some(({ start, end }) => !(start >= 0 && start < end && end <= LENGTH)),
    overlap: tree.some((step, index) => index > 0 && step.start < tree[index - 1]!.end),
    "not tiled": tree.some(
      ({ start, end, children }) =>
        [start, ...children.map(({ end }) => end)].join() !==
        [...children.map(({ start }) => start), end].join(),
    ),
    "too deep": tree.some((step) => step.children.some(({ children }) => children.length)),
  };
  return Object.entries(faults).flatMap(([fault, present]) => (present ? fault : []));
}

test("any sequence of edits leaves a valid tree", () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
  let changes = 0;
  for (let run = 0; run < 200; run++) {
    let current = pick([tree, treeOf([0, 0.03, 0.1], [0.1, 0.15], [0.15, 33.337, 33.4, 60])]);
    for (let step = 0; step < 50; step++) {
      const { id, start } = pick(current.flatMap((high) => [high, ...high.children]));
      const at = pick([random() * 70 - 5, start + random() - 0.5]);
      const edited = pick([
        () => moveEdge(current, id, pick(["start", "end"] as const), at, LENGTH),
        () => moveAction(current, id, pick(["next", "previous"] as const)),
        () => split(current, id, at),
        () => split(current, id, start + random() * 3),
        () => mergeWithNext(current, id),
        () => remove(current, id),
        () => addStep(current, at, LENGTH),
        () => carryOver(current, split(current, id, at), tree),
      ])();
      expect(faultsOf(edited), `run ${run}, edit ${step}`).toEqual([]);
      if (edited !== current) changes++;
      current = edited;
    }
  }
  expect(changes).toBeGreaterThan(3000);
});

test("a chosen picture goes with its half of a split, and is carried over to another tree", () => {
  const chosen = setPicture(setPicture(tree, "1", 17), "2.1", "none");
  const pictures = (edited: Tree) => edited.map(({ picture }) => picture);
  expect(pictures(split(chosen, "1", 15))).toEqual([undefined, 17, undefined, undefined]);
  const carried = carryOver(tree, chosen, treeOf([5, 30]));
  expect([carried[0]!.picture, carried[1]!.children[0]!.picture]).toEqual([17, "none"]);
});
