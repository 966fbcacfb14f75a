import { expect, test } from "vitest";
import type { Annotated } from "./annotations";
import { annotatedPgn, withLine } from "./ownLine";

const note = (ply: number, comment: string) => ({ ply, comment, nags: [], commands: {} });
const GAME: Annotated = {
  moves: ["e4", "e5", "Nf3"],
  notes: [{ ply: 2, comment: "Solid.", nags: [1], commands: { clk: "0:03:00" } }],
  side_lines: [{ parent: null, start: 1, moves: ["c5", "c3"], notes: [note(3, "Alapin")] }],
};

test("a move past the end goes on from it, and keeps the notes", () => {
  const { written, side, isWritten } = withLine(GAME, [...GAME.moves, "Nc6"]);
  expect(written).toEqual({ ...GAME, moves: ["e4", "e5", "Nf3", "Nc6"] });
  expect([side, isWritten]).toEqual([null, false]);
  expect(withLine(GAME, ["e4", "c5", "c3", "d5"]).paths).toEqual([["e4", "c5", "c3", "d5"]]);
});

test("another move branches off from the line that it leaves", () => {
  expect(withLine(GAME, ["e4", "e6"]).written.side_lines[1]).toMatchObject({ parent: null });
  const { written, side } = withLine(GAME, ["e4", "c5", "Nf3"]);
  expect(written.side_lines[side!]).toMatchObject({ parent: 0, start: 2, moves: ["Nf3"] });
  expect(withLine(GAME, ["e4", "c5", "c3"])).toMatchObject({ side: 0, isWritten: true });
});

test("a line is saved with every note", () => {
  expect(annotatedPgn({ White: "Ann" }, GAME, [...GAME.moves, "Nc6"])).toBe(
    "1. e4 e5 $1 { [%clk 0:03:00] Solid. } ( 1... c5 2. c3 { Alapin } ) 2. Nf3 Nc6 *\n",
  );
  expect(annotatedPgn({}, GAME, ["e4", "c5", "c3"])).toContain("1. e4 c5 ( 1... e5 $1 {");
});

test("a line from a set-up position is saved with its numbers", () => {
  const FEN = "8/8/8/8/8/7k/p7/7K b - - 0 57";
  const game = { moves: [], notes: [], side_lines: [] };
  expect(annotatedPgn({ FEN }, game, ["a1=N"])).toBe(`[FEN "${FEN}"]\n\n57... a1=N *\n`);
});
