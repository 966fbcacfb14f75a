import { useQuery } from "@tanstack/react-query";
import { makeFen } from "chessops/fen";
import type { Position } from "chessops/chess";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { Failure, Loading } from "../../ui";
import { sideOf, type Selection } from "../games/address";
import { Results } from "../games/Results";
import "./positions.css";

export function usePosition(position: Position, selection: Selection) {
  const query = { ...selection, fen: makeFen(position.toSetup()) };
  return useQuery({
    queryKey: ["analyses", "position", query],
    queryFn: () => unwrap(api.GET("/api/v1/chess/games/position", { params: { query } })),
  });
}

/** How often the PGNs mark a move, or their evaluation drops after it. */
export function faultsOf({ blunders, mistakes, inaccuracies }: Schemas["PlayedMove"]) {
  const told = [
    blunders && count(blunders, "blunder"),
    mistakes && count(mistakes, "mistake"),
    inaccuracies && count(inaccuracies, "inaccuracy", "inaccuracies"),
  ];
  return told.filter(Boolean).join(", ");
}

interface Props {
  position: Position;
  selection: Selection;
  onMove: (san: string) => void;
}

/** The moves played from a position in the user's games, then the rest of the book's. */
export function NextMoves({ position, selection, onMove }: Props) {
  const { data, error, refetch } = usePosition(position, selection);
  if (error) return <Failure error={error} retry={refetch} />;
  if (!data) return <Loading />;
  const names = new Map(
    data.next_moves.map(({ san, opening }) => [san, opening?.name ?? "On a named line"]),
  );
  const unplayed = [...names].filter(([san]) => !data.moves.some((move) => move.san === san));
  return (
    <div className="next-moves" role="group" aria-label="Next moves" tabIndex={0}>
      {data.nearest && (
        <p className="small">
          <span className="muted">No name here. The nearest named position is</span>{" "}
          {data.nearest.name}
          <span className="muted">
            {data.nearest.differences
              ? `, with ${count(data.nearest.differences, "piece")} placed differently.`
              : ", with the same pieces but another turn or other rights."}
          </span>
        </p>
      )}
      <h3>
        In your games{" "}
        {data.moves.length > 0 && (
          <span className="muted small">Won, drawn and lost by {sideOf(selection)}</span>
        )}
      </h3>
      {!data.moves.length && (
        <p className="muted small">
          None of the chosen games goes on from here in its first twenty moves.
        </p>
      )}
      <ul className="bare-list" aria-label="Moves in your games">
        {data.moves.map((move) => (
          <li key={move.san}>
            <button className="next-move played" onClick={() => onMove(move.san)}>
              <b>{move.san}</b>
              <Results tally={move} />
              <span className="about small">
                <span className="refused">{faultsOf(move)}</span>{" "}
                <span className="muted">{names.get(move.san)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {unplayed.length > 0 && <h3>{data.moves.length ? "Also in the book" : "In the book"}</h3>}
      {!names.size && <p className="muted small">No named line goes on from here.</p>}
      <ul className="bare-list" aria-label="Moves in the book">
        {unplayed.map(([san, name]) => (
          <li key={san}>
            <button className="next-move" onClick={() => onMove(san)}>
              <b>{san}</b> <span className="muted small">{name}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
