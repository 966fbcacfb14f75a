import { expect, test } from "vitest";
import { centresOf, GAP, roomFor } from "./layout";

const row = (number: number, count: number) =>
  Array.from({ length: count }, () => ({ row: number, breadth: 50 }));
const edge = (parent: number, child: number) => ({ parent, child, weight: 1 });

test("actions lie on the side of their own step", () => {
  const edges = [edge(0, 2), edge(1, 3), edge(0, 4), edge(1, 5)];
  const [one, other, ...actions] = centresOf([...row(0, 2), ...row(1, 4)], edges, 600);
  const nearer = actions.map((at) => (Math.abs(at - one!) < Math.abs(at - other!) ? 0 : 1));
  expect(nearer).toEqual([0, 1, 0, 1]);
});

test("a full row fits its room with no overlap, whatever is joined", () => {
  const boxes = [...row(0, 6), ...row(1, 9)];
  const room = roomFor(row(1, 9).map(({ breadth }) => breadth));
  const edges = [6, 7, 8, 9, 10, 11, 12].map((child) => edge(child % 2, child));
  const centres = centresOf(boxes, edges, room);
  for (const part of [centres.slice(0, 6), centres.slice(6)]) {
    const inOrder = [-25 - GAP, ...part.sort((a, b) => a - b), room + 25 + GAP];
    const steps = inOrder.slice(1).map((centre, at) => centre - inOrder[at]!);
    expect(Math.min(...steps)).toBeGreaterThan(50 + GAP - 0.01);
  }
});

test("the groups of a line keep their order", () => {
  const edges = [edge(0, 2), edge(0, 3), edge(0, 4), edge(1, 3)];
  const [, , ...groups] = centresOf([...row(0, 2), ...row(1, 3)], edges, 600, [2, 3, 4]);
  expect(groups).toEqual([...groups].sort((a, b) => a - b));
});
