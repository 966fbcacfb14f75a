import { expect, test } from "vitest";
import { factsOf, noteAfter, pathsOf, shapesOf, signsOf, swingsOf } from "./annotations";

const note = (ply: number, comment: string) => ({ ply, comment, nags: [], commands: {} });
const GAME = {
  moves: ["e4", "e5", "Nf3"],
  notes: [note(1, "best"), note(2, "open")],
  side_lines: [
    { parent: null, start: 1, moves: ["c5", "Nf3"], notes: [note(2, "Sicilian")] },
    { parent: 0, start: 2, moves: ["c3"], notes: [note(3, "Alapin")] },
  ],
};

test("a note is found on whichever line the moves follow", () => {
  const paths = pathsOf(GAME);
  expect(paths[1]).toEqual(["e4", "c5", "c3"]);
  const comments = ["e4", "e4 e5", "e4 c5", "e4 c5 c3", "e4 c5 Nf3", "e4 e6"].map(
    (line) => noteAfter(GAME, paths, line.split(" "))?.comment,
  );
  expect(comments).toEqual(["best", "open", "Sicilian", "Alapin", undefined, undefined]);
});

test("marks and commands become signs, words and drawings", () => {
  const commands = { eval: "0.85,24", clk: "0:02:50", csl: "Gd5", cal: "Rc3d5" };
  const marked = { ...note(1, ""), nags: [6, 16, 201], commands };
  expect(signsOf(marked)).toBe("?! ± $201");
  expect(factsOf(marked).slice(2)).toEqual(["Mark $201", "Evaluation 0.85", "Clock 0:02:50"]);
  expect(shapesOf(marked)).toEqual([
    { orig: "d5", brush: "green" },
    { orig: "c3", dest: "d5", brush: "red" },
  ]);
});

test("a swing needs an evaluation on both sides, and a game that was still open", () => {
  expect(swingsOf([0.2, 0.3, 2, null, -3, 9, 14, 100])).toEqual([2, 5]);
});
