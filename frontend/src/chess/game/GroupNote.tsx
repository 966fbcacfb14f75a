import { Link } from "wouter";
import type { Concept } from "../../api/types";
import { groupAddress, openingAddress } from "../../shell/mapAddress";
import type { Numbering } from "./replay";
import type { Line } from "./useLine";

interface Props {
  concept: Concept;
  selected: boolean;
  line: Line;
  numbering: Numbering;
}

// The map finds a group in other games up to here.
const LAST_MAPPED_PLY = 39;

/** A concept's place in the map: a group of moves, or the name that a stage leads to. */
function placeOf({ start, end, children }: Concept, { analysis, moves, tags }: Line) {
  if (analysis?.warnings.some(({ code }) => code === "variant")) return undefined;
  if (!children.length) {
    const mapped = !tags.FEN && end <= LAST_MAPPED_PLY;
    return mapped ? groupAddress(moves.slice(0, end), start) : undefined;
  }
  const named = analysis?.trail.findLast(({ ply }) => start < ply && ply <= end);
  return named && openingAddress(named.name);
}

/** A group's moves, and the openings that share it. Once selected, their lines and its place. */
export function GroupNote({ concept, selected, line, numbering }: Props) {
  const { start, end, children, caption_source } = concept;
  const place = selected && placeOf(concept, line);
  const link = place && (
    <Link href={place} className="as-link small" onClick={(event) => event.stopPropagation()}>
      See it in the map
    </Link>
  );
  if (children.length) return link;
  const shared = line.analysis?.shared_lines.filter(({ ply }) => start < ply && ply <= end) ?? [];
  const shown = selected ? shared : shared.slice(0, 1);
  return (
    <>
      {caption_source !== "moves" && (
        <p className="small">{numbering.line(line.moves, start, end)}</p>
      )}
      {shown.map(({ name, moves, ply, manoeuvre }) => (
        <p key={ply + name} className="muted small">
          {/^\d/.test(manoeuvre) ? "Played" : moves.at(-1)} also in{" "}
          <button
            className="as-link"
            tabIndex={selected ? 0 : -1}
            // The book's lines start from the usual position.
            disabled={!!line.tags.FEN}
            onClick={(event) => {
              event.stopPropagation();
              line.follow(moves, moves.lastIndexOf(line.moves[ply - 1]!) + 1 || moves.length);
            }}
          >
            {name}
          </button>
          {shared.length > shown.length && ` and ${shared.length - 1} more`}
        </p>
      ))}
      {link}
    </>
  );
}
