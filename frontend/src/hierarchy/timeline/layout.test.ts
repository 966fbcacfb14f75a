import { expect, test } from "vitest";
import { treeOf } from "../samples";
import { blocksIn, ticksIn } from "./layout";

const large = treeOf(
  ...Array.from({ length: 5000 }, (_, step) => [0, 1, 2, 3].map((at) => 3 * step + at)),
);

test("a crowd is drawn as slivers, but a few narrow concepts are not", () => {
  const viewport = { start: 0, end: 15000, scale: 1000 / 15000 };
  const { blocks, slivers } = blocksIn(large, "low", viewport);
  expect([blocks.length, slivers.length]).toEqual([0, 15000]);
  expect(blocksIn(large.slice(0, 5), "low", viewport).blocks).toHaveLength(15);
});

test("zoomed in, each visible concept has its own block", () => {
  const { blocks } = blocksIn(large, "low", { start: 301.5, end: 304, scale: 50 });
  expect(blocks.map(({ concept }) => concept.id)).toEqual(["101.2", "101.3", "102.1"]);
});

test("ticks are round, and far enough apart", () => {
  const labels = (ticks: { label: string }[]) => ticks.map(({ label }) => label);
  expect(labels(ticksIn({ start: 0, end: 70, scale: 4 }, "second"))).toEqual([
    "0:00",
    "0:30",
    "1:00",
  ]);
  expect(labels(ticksIn({ start: 0, end: 6, scale: 40 }, "ply"))).toEqual(["1.", "2.", "3."]);
});
