/** A game's moves as positions, and the ways in which a person writes them. */

import { castlingSide, normalizeMove, type Position } from "chessops/chess";
import { chessgroundMove } from "chessops/compat";
import { parseVariant, startingPosition } from "chessops/pgn";
import { makeSan, parseSan } from "chessops/san";
import { COLORS, ROLES, type Move, type Role, type SquareName } from "chessops/types";
import { kingCastlesTo, makeSquare, opposite, parseSquare, squareRank } from "chessops/util";
import type { Tags } from "../labels";

/** What the board shows after some moves. */
export interface Frame {
  position: Position;
  lastMove?: SquareName[];
}

/**
 * The position before the first move, then the one after each. The list ends early at a move
 * that the page cannot play, and is empty for a set-up position that is not legal.
 */
export function replay(tags: Tags, moves: readonly string[]): Frame[] {
  const headers = new Map(Object.entries(tags));
  // As on the server, a variant that is not known is played by the usual rules while they fit.
  if (!parseVariant(tags.Variant)) headers.delete("Variant");
  const start = startingPosition(headers);
  if (start.isErr) return [];
  let position = start.value;
  const frames: Frame[] = [{ position }];
  for (const san of moves) {
    position = position.clone();
    if (san === "--") {
      position.turn = opposite(position.turn);
      position.epSquare = undefined;
      frames.push({ position });
      continue;
    }
    const move = parseSan(position, san);
    if (!move) break;
    const lastMove = squaresOf(position, move);
    position.play(move);
    frames.push({ position, lastMove });
  }
  return frames;
}

/** chessops castles by taking the rook; people see the king's two steps. */
function squaresOf(position: Position, move: Move): SquareName[] {
  const side = castlingSide(position, move);
  return chessgroundMove(side ? { ...move, to: kingCastlesTo(position.turn, side) } : move);
}

/** The position in words, for someone who cannot see the board. */
export function piecesOf({ board }: Position): string {
  return COLORS.map((color) => {
    const pieces = ROLES.toReversed().flatMap((role) =>
      [...board.pieces(color, role)].map((square) => `${role} ${makeSquare(square)}`),
    );
    return `${color === "white" ? "White" : "Black"}: ${pieces.join(", ")}.`;
  }).join(" ");
}

export function promotes(position: Position, from: SquareName, to: SquareName): boolean {
  const lastRank = position.turn === "white" ? 7 : 0;
  return (
    position.board.getRole(parseSquare(from)) === "pawn" && squareRank(parseSquare(to)) === lastRank
  );
}

export function sanOf(position: Position, from: SquareName, to: SquareName, promotion?: Role) {
  const move = { from: parseSquare(from), to: parseSquare(to), promotion };
  return makeSan(position, normalizeMove(position, move));
}

/** Whether `moves` begins with `line`. Programs differ on the signs for check and mate. */
export function startsWith(moves: readonly string[], line: readonly string[]): boolean {
  const plain = (san: string | undefined) => san?.replace(/[+#]$/, "");
  return line.every((san, index) => plain(san) === plain(moves[index]));
}

/** Writes plies as players count them, from wherever the game starts. */
export class Numbering {
  /** Plies that lie before the first move, in a game from a set-up position. */
  readonly before: number;

  constructor(tags: Tags) {
    const [, turn, , , ...counters] = (tags.FEN ?? "").trim().split(/\s+/);
    const number = Number(counters.filter((field) => /^\d+$/.test(field))[1]) || 1;
    this.before = 2 * (number - 1) + (turn === "b" ? 1 : 0);
  }

  /** The move number of `moves[index]`. */
  number(index: number): number {
    return Math.floor((this.before + index) / 2) + 1;
  }

  isWhite(index: number): boolean {
    return (this.before + index) % 2 === 0;
  }

  /** `moves[start]` up to `moves[end]`, as in "2… d6 3. d4". */
  line(moves: readonly string[], start = 0, end = moves.length, dots = "…"): string {
    return moves
      .slice(start, end)
      .map((san, offset) => {
        const index = start + offset;
        if (this.isWhite(index)) return `${this.number(index)}. ${san}`;
        return offset === 0 ? `${this.number(index)}${dots} ${san}` : san;
      })
      .join(" ");
  }

  move(moves: readonly string[], index: number): string {
    return this.line(moves, index, index + 1);
  }
}

/** A line as PGN, with only the tags that decide what its moves mean. */
export function lineAsPgn(tags: Tags, moves: readonly string[]): string {
  return headerOf(tags) + new Numbering(tags).line(moves, 0, moves.length, "...");
}

export function headerOf(tags: Tags): string {
  const header = ["Variant", "SetUp", "FEN"]
    .flatMap((name) =>
      tags[name] ? [`[${name} "${tags[name].replace(/["\\]/g, "\\$&")}"]\n`] : [],
    )
    .join("");
  return header && `${header}\n`;
}
