import { expect, test } from "vitest";
import { isChessLink, playerIn } from "./sources";

test.each([
  [" DrNykterstein\n", "DrNykterstein"],
  ["ann_example-2", "ann_example-2"],
  ["@e2e4", "e2e4"],
  ["Bob", "Bob"],
  ["Nf3", undefined],
  ["e2e", undefined],
  ["e2-e4", undefined],
  ["e4e5Nf3", undefined],
  ["1-0", undefined],
  ["e4 c5", undefined],
])("%j is the player %j", (text, player) => expect(playerIn(text)).toBe(player));

test("only the two sites' own links are chess links", () => {
  expect(isChessLink("https://lichess.org/@/Ann")).toBe(true);
  expect(isChessLink("https://www.chess.com/member/ann")).toBe(true);
  expect(isChessLink("https://lichess.org.example.com/a")).toBe(false);
  expect(isChessLink("https://youtu.be/a?from=chess.com")).toBe(false);
});
