import { expect, test } from "vitest";
import { formatClock, formatPosition, formatSpan, parseClock } from "./format";

test("clocks", () => {
  expect([0, 59.9, 65, 3665].map((seconds) => formatClock(seconds))).toEqual([
    "0:00",
    "0:59",
    "1:05",
    "1:01:05",
  ]);
  expect(formatClock(59.96, true)).toBe("1:00.0");
  expect(formatSpan({ start: 0, end: 0.1 }, "second")).toBe("0:00.0–0:00.1");
});

test("typed times", () => {
  expect(["65", "1:05.3", "1:05,5", "1:01:05"].map(parseClock)).toEqual([65, 65.3, 65.5, 3665]);
  expect(["20s", "1 min 5,5 s", "2m", "1h5s"].map(parseClock)).toEqual([20, 65.5, 120, 3605]);
  for (const text of ["", "20ms", "soon", "-3", "1:", "1e9"])
    expect(parseClock(text)).toBeUndefined();
});

test("plies are shown as moves", () => {
  expect(formatSpan({ start: 0, end: 2 }, "ply")).toBe("move 1");
  expect(formatSpan({ start: 3, end: 10 }, "ply")).toBe("moves 2–5");
  expect([0, 1, 4].map((ply) => formatPosition(ply, "ply"))).toEqual([
    "Start",
    "Move 1, White",
    "Move 2, Black",
  ]);
});
