import { makeBoardFen } from "chessops/fen";
import { expect, test } from "vitest";
import { lineAsPgn, Numbering, promotes, replay, sanOf } from "./replay";

const ITALIAN = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5"];
const ENDING = { FEN: "8/8/8/8/8/7k/p7/7K b - - 0 57" };

test("castling is the king's move, whether it goes two squares or onto the rook", () => {
  const { position } = replay({}, ITALIAN).at(-1)!;
  expect(sanOf(position, "e1", "g1")).toBe("O-O");
  expect(sanOf(position, "e1", "h1")).toBe("O-O");
  expect(replay({}, [...ITALIAN, "O-O"]).at(-1)!.lastMove).toEqual(["e1", "g1"]);
});

test("a null move passes the turn, and an illegal one ends the replay", () => {
  expect(replay({}, ["e4", "--", "d4"])).toHaveLength(4);
  expect(replay({}, ["e4", "Ke3", "d4"])).toHaveLength(2);
});

test("a variant is played by its own rules", () => {
  const { position } = replay({ Variant: "Atomic" }, ["e4", "d5", "exd5"]).at(-1)!;
  expect(makeBoardFen(position.board)).toBe("rnbqkbnr/ppp1pppp/8/8/8/8/PPPP1PPP/RNBQKBNR");
});

test("a set-up position keeps its move numbers and its side to move", () => {
  const { position } = replay(ENDING, [])[0]!;
  expect(promotes(position, "a2", "a1")).toBe(true);
  expect(sanOf(position, "a2", "a1", "rook")).toBe("a1=R#");
  expect(new Numbering(ENDING).line(["a1=N", "Kg1", "Nb3"])).toBe("57… a1=N 58. Kg1 Nb3");
  expect(lineAsPgn({ ...ENDING, White: "Ann" }, ["a1=N"])).toBe(
    `[FEN "${ENDING.FEN}"]\n\n57... a1=N`,
  );
});
