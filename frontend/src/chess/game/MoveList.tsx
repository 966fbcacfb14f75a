import { Fragment, type ReactNode } from "react";
import type { Concept } from "../../api/types";
import { useInSight } from "../useInSight";
import { factsOf, signsOf, type Note } from "./annotations";
import type { Numbering } from "./replay";
import type { Line } from "./useLine";

interface Props {
  line: Line;
  numbering: Numbering;
  selected: Concept | undefined;
}

/** The game with its comments and side lines, among them any that someone is trying out. */
export function MoveList({ line, numbering, selected }: Props) {
  const { ply, written, paths, side, analysis } = line;
  const list = useInSight<HTMLDivElement>(`${side} ${ply}`);
  const branches = new Map<string, number[]>();
  for (const [at, { parent, start }] of written.side_lines.entries()) {
    branches.set(`${parent} ${start}`, [...(branches.get(`${parent} ${start}`) ?? []), at]);
  }

  function shown(number: number | null, path: string[], start: number, notes: Note[]): ReactNode {
    const noteAt = new Map(notes.map((note) => [note.ply, note]));
    const comment = (at: number) =>
      noteAt.get(at)?.comment && <span className="comment">{noteAt.get(at)!.comment}</span>;
    const onBoard = number === side;
    const after = (index: number) => branches.get(`${number} ${index}`) ?? [];
    // Before a side line branches off, its moves are those of a line that it leaves.
    const current = number === line.holder ? ply - 1 : null;
    return (
      <>
        {comment(start)}
        {path.slice(start).map((san, offset) => {
          const index = start + offset;
          const left = onBoard && index === analysis?.left_theory;
          const resumes = !offset || !!comment(index) || after(index - 1).length > 0;
          return (
            <Fragment key={index}>
              <button
                tabIndex={-1}
                aria-label={numbering.move(path, index) + signsOf(noteAt.get(index + 1))}
                aria-current={index === current}
                data-selected={
                  onBoard && selected && selected.start <= index && index < selected.end
                }
                data-left-theory={left}
                title={left ? "The first move outside the named lines" : undefined}
                onClick={() => line.follow(path, index + 1)}
              >
                {(numbering.isWhite(index) || resumes) && (
                  <small>
                    {numbering.number(index)}
                    {numbering.isWhite(index) ? "." : "…"}
                  </small>
                )}
                {san}
                {signsOf(noteAt.get(index + 1))}
              </button>
              {comment(index + 1)}
              {after(index).map((at) => (
                <div key={at} className="side-line" role="group" aria-label="Side line">
                  {shown(at, paths[at]!, index, written.side_lines[at]!.notes)}
                </div>
              ))}
            </Fragment>
          );
        })}
      </>
    );
  }

  return (
    // One tab stop: the page's arrow keys walk the moves.
    <div ref={list} className="move-list" role="group" aria-label="Move list" tabIndex={0}>
      {shown(null, written.moves, 0, written.notes)}
      {!written.moves.length && <p className="muted">Move a piece, or type a move below.</p>}
    </div>
  );
}

/** What the PGN says of the move on the board. */
export function MoveNote({ note, move }: { note: Note | undefined; move: string }) {
  return (
    <div className="move-note small" role="note" aria-label="Note on this move" tabIndex={0}>
      <b>{move + signsOf(note)}</b>{" "}
      <span className="muted">{note && factsOf(note).join(" · ")}</span> {note?.comment}
    </div>
  );
}
