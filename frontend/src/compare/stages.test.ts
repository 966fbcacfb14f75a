import { expect, test } from "vitest";
import { stagesOf } from "./stages";

const flow = (...orders: (number | null)[][]) =>
  stagesOf(orders.map((order, id) => ({ id, timeline: order.map((step) => ({ step })) }))).map(
    (stage) =>
      "step" in stage
        ? stage.step
        : stage.branches.map(({ steps, takers }) => [steps, takers.map(({ id }) => id)]),
  );

test("what only one of two does is a branch beside the other's way", () => {
  expect(flow([0, 1, 2, 4], [0, 0, 3, null, 4])).toEqual([
    0,
    [
      [[1, 2], [0]],
      [[3], [1]],
    ],
    4,
  ]);
});

test("the commonest way comes first, and another order makes no branch", () => {
  expect(flow([0, 1, 2], [2, 1], [1, 2])).toEqual([
    [
      [[], [1, 2]],
      [[0], [0]],
    ],
    1,
    2,
  ]);
});
