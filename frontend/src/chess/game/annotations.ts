/** What a PGN says about its moves, looked up by the moves that are on the board. */

import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import type { Schemas } from "../../api/types";
import { startsWith } from "./replay";

export type Note = Schemas["Note"];
export type Annotated = Pick<Schemas["GameAnalysis"], "moves" | "notes" | "side_lines">;

/** Each side line's moves, counted from the start of the game. */
export function pathsOf({ moves, side_lines }: Annotated): string[][] {
  const paths: string[][] = [];
  for (const { parent, start, moves: own } of side_lines) {
    paths.push([...(parent === null ? moves : paths[parent]!).slice(0, start), ...own]);
  }
  return paths;
}

export function noteAfter(game: Annotated, paths: string[][], played: string[]) {
  const ply = played.length;
  const side = (line: Schemas["SideLine"], at: number) =>
    line.start < ply && startsWith(paths[at]!, played);
  const line = startsWith(game.moves, played) ? game : game.side_lines.find(side);
  return line?.notes.find((note) => note.ply === ply);
}

/** PGN's numbered marks, with their sign and meaning. */
const MARKS: Record<number, [string, string]> = {
  1: ["!", "Good move"],
  2: ["?", "Mistake"],
  3: ["!!", "Brilliant move"],
  4: ["??", "Blunder"],
  5: ["!?", "Interesting move"],
  6: ["?!", "Inaccuracy"],
  7: ["□", "Only move"],
  10: ["=", "Equal position"],
  13: ["∞", "Unclear position"],
  14: ["+=", "White is slightly better"],
  15: ["=+", "Black is slightly better"],
  16: ["±", "White is better"],
  17: ["∓", "Black is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Black is winning"],
  146: ["N", "Novelty"],
};

export const signsOf = (note: Note | undefined) =>
  (note?.nags ?? []).map((nag) => (nag > 6 ? " " : "") + (MARKS[nag]?.[0] ?? `$${nag}`)).join("");

const COMMANDS: Record<string, string> = { eval: "Evaluation", clk: "Clock", emt: "Time taken" };

/** A note's marks and commands in words. Arrows and circles are drawn instead. */
export const factsOf = ({ nags, commands }: Note) => [
  ...nags.map((nag) => MARKS[nag]?.[1] ?? `Mark $${nag}`),
  ...Object.entries(commands)
    .filter(([name]) => name !== "cal" && name !== "csl")
    .map(([name, value]) =>
      name === "eval"
        ? `Evaluation ${value.replace(/,.*/, "")}`
        : `${COMMANDS[name] ?? name} ${value}`,
    ),
];

const BRUSHES = { G: "green", R: "red", B: "blue", Y: "yellow" };

export function shapesOf(note: Note | undefined): DrawShape[] {
  const drawn = `${note?.commands.csl ?? ""} ${note?.commands.cal ?? ""}`;
  return [...drawn.matchAll(/([GRBY])([a-h][1-8])([a-h][1-8])?/g)].map(([, colour, from, to]) => ({
    orig: from as Key,
    dest: to as Key | undefined,
    brush: BRUSHES[colour as keyof typeof BRUSHES],
  }));
}

/** White's lead from -1 to 1, by Lichess's curve from pawns to the chance of winning. */
export const leadOf = (pawns: number) => Math.tanh((0.368208 * pawns) / 2);

/** The moves across which the chance of winning changes by ten points or more. */
export function swingsOf(evaluations: readonly (number | null)[]): number[] {
  return evaluations.flatMap((after, move) => {
    const before = evaluations[move - 1] ?? null;
    const known = before !== null && after !== null;
    return known && Math.abs(leadOf(after) - leadOf(before)) >= 0.2 ? [move] : [];
  });
}
