/** Moves that someone tries out on a game's board, set among the game's own lines and notes. */

import { ChildNode, makePgn, Node, type PgnNodeData } from "chessops/pgn";
import type { Tags } from "../labels";
import { pathsOf, type Annotated, type Note } from "./annotations";
import { headerOf, startsWith } from "./replay";

function sharedBy(path: readonly string[], moves: readonly string[]) {
  const first = moves.findIndex((san, at) => !startsWith(path.slice(at, at + 1), [san]));
  return first < 0 ? moves.length : first;
}

/**
 * The game with these moves as one of its lines: they go on from the end of one, or branch off.
 * `side` is that line's index among the side lines, or null for the main one.
 */
export function withLine(game: Annotated, moves: string[]) {
  const known = [game.moves, ...pathsOf(game)];
  const lengths = known.map((path) => sharedBy(path, moves));
  const shared = lengths.reduce((most, length) => Math.max(most, length));
  const at = lengths.indexOf(shared);
  const [isWritten, more] = [shared === moves.length, moves.slice(shared)];
  const written = { moves: game.moves, notes: game.notes, side_lines: [...game.side_lines] };
  let side = at ? at - 1 : null;
  if (!isWritten && shared < known[at]!.length) {
    side = written.side_lines.push({ parent: side, start: shared, moves: more, notes: [] }) - 1;
  } else if (side === null) written.moves = [...game.moves, ...more];
  else {
    const line = game.side_lines[side]!;
    written.side_lines[side] = { ...line, moves: [...line.moves, ...more] };
  }
  return { written, paths: pathsOf(written), side, isWritten };
}

function commentsOf({ commands, comment }: Note) {
  const parts = Object.entries(commands).map(([name, value]) => `[%${name} ${value}]`);
  const text = [...parts, comment].join(" ").trim().replaceAll("{", "(").replaceAll("}", ")");
  return text ? [text] : [];
}

/** These moves as a game's main line, with all that `game` has. It is nobody's game. */
export function annotatedPgn(tags: Tags, game: Annotated, moves: string[]): string {
  const root = new Node<PgnNodeData>();
  function grown(path: readonly string[]) {
    let node = root;
    return path.map((san) => {
      let child = node.children.find(({ data }) => startsWith([data.san], [san]));
      if (!child) node.children.push((child = new ChildNode<PgnNodeData>({ san })));
      node = child;
      return child.data;
    });
  }

  grown(moves);
  const comments: string[] = [];
  const paths = [game.moves, ...pathsOf(game)];
  for (const [at, { start, notes }] of [{ ...game, start: 0 }, ...game.side_lines].entries()) {
    const path = grown(paths[at]!);
    for (const note of notes) {
      const move = path[note.ply - 1];
      if (at && note.ply === start) path[start]!.startingComments = commentsOf(note);
      else if (move) Object.assign(move, { comments: commentsOf(note), nags: note.nags });
      else comments.push(...commentsOf(note));
    }
  }
  // The FEN gives the moves their numbers.
  const headers = new Map(tags.FEN ? [["FEN", tags.FEN]] : []);
  return headerOf(tags) + makePgn({ headers, comments, moves: root }).split("\n\n").at(-1)!;
}
