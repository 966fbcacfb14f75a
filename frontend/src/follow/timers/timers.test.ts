import { expect, test } from "vitest";
import { pausedOrResumed, secondsLeft, withAMinuteMore, type Timer } from "./timers";

const timer: Timer = { key: "", label: "", address: "", end: 30_000, pausedAt: null };

test("a timer counts down by the clock, and stops at nothing", () => {
  expect([0, 29_001, 30_000, 99_000].map((now) => secondsLeft(timer, now))).toEqual([30, 1, 0, 0]);
});

test("a pause is not counted", () => {
  const paused = pausedOrResumed(timer, 10_000);
  expect(secondsLeft(paused, 500_000)).toBe(20);
  expect(secondsLeft(withAMinuteMore(paused, 500_000), 500_000)).toBe(80);
  expect(secondsLeft(pausedOrResumed(paused, 500_000), 505_000)).toBe(15);
});

test("a minute more is a whole minute, however long it has rung", () => {
  expect(secondsLeft(withAMinuteMore(timer, 90_000), 90_000)).toBe(60);
});
