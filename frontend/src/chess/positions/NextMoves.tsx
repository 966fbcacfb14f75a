import { useQuery } from "@tanstack/react-query";
import { makeFen } from "chessops/fen";
import type { Position } from "chessops/chess";
import { Fragment } from "react";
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
  const played = [...data.moves, ...data.opponent_moves];
  const unplayed = [...names].filter(([san]) => !played.some((move) => move.san === san));
  const mover = position.turn === "white" ? "White" : "Black";
  const [own, theirs] = [`Your moves as ${mover}`, `Your opponents’ moves as ${mover}`];
  const whose = (selection.colour ?? position.turn) === position.turn ? own : theirs;
  const title = selection.player?.length ? whose : "In your games";
  const lists = [
    { title, label: "Moves in your games", moves: data.moves },
    { title: theirs, label: "Moves of your opponents", moves: data.opponent_moves },
  ];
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
      {!played.length && (
        <>
          <h3>In your games</h3>
          <p className="muted small">
            None of the chosen games goes on from here in its first twenty moves.
          </p>
        </>
      )}
      {lists.map(
        ({ title, label, moves }) =>
          moves.length > 0 && (
            <Fragment key={label}>
              <h3>
                {title}{" "}
                <span className="muted small">Won, drawn and lost by {sideOf(selection)}</span>
              </h3>
              <ul className="bare-list" aria-label={label}>
                {moves.map((move) => (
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
            </Fragment>
          ),
      )}
      {unplayed.length > 0 && <h3>{played.length ? "Also in the book" : "In the book"}</h3>}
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
