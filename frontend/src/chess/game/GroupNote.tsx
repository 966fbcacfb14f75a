import type { Concept } from "../../api/types";
import type { Numbering } from "./replay";
import type { Line } from "./useLine";

interface Props {
  concept: Concept;
  selected: boolean;
  line: Line;
  numbering: Numbering;
}

/** A group's moves, and the openings that share its manoeuvre. Once selected, their lines. */
export function GroupNote({ concept, selected, line, numbering }: Props) {
  const { start, end, children, caption_source } = concept;
  if (children.length) return null;
  const shared = line.analysis?.shared_lines.filter(({ ply }) => start < ply && ply <= end) ?? [];
  const shown = selected ? shared : shared.slice(0, 1);
  return (
    <>
      {caption_source !== "moves" && (
        <p className="small">{numbering.line(line.moves, start, end)}</p>
      )}
      {shown.map(({ name, moves, ply }) => (
        <p key={ply + name} className="muted small">
          {moves.at(-1)} also in{" "}
          <button
            className="as-link"
            tabIndex={selected ? 0 : -1}
            // The book's lines start from the usual position.
            disabled={!!line.tags.FEN}
            onClick={(event) => {
              event.stopPropagation();
              line.follow(moves);
            }}
          >
            {name}
          </button>
          {shared.length > shown.length && ` and ${shared.length - 1} more`}
        </p>
      ))}
    </>
  );
}
