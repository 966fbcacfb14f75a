import type { DrawShape } from "@lichess-org/chessground/draw";
import { useMemo } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { Board } from "../game/Board";
import { Numbering, replay } from "../game/replay";
import { addressOfGame, addressWith } from "../games/address";
import { Results } from "../games/Results";
import { faultsOf } from "./NextMoves";

function arrowOf(fen: string, san: string | null, brush: string): DrawShape[] {
  const [orig, dest] = (san && replay({ FEN: fen }, [san])[1]?.lastMove) || [];
  return orig ? [{ orig, dest, brush }] : [];
}

interface Props {
  mistake: Schemas["Mistake"];
  /** Left out where there is no engine to judge a try. */
  onTry?: () => void;
}

/** A position, the move played in red, and the better one in green. */
export function MistakeRow({ mistake, onTry }: Props) {
  const { fen, line, san, best, best_line, cost, opening, example, games, reached } = mistake;
  const numbering = new Numbering({ FEN: fen });
  const frame = useMemo(() => replay({ FEN: fen }, [])[0], [fen]);
  const shapes = useMemo(
    () => [...arrowOf(fen, san, "red"), ...arrowOf(fen, best, "green")],
    [fen, san, best],
  );
  const move = numbering.move([san], 0);
  return (
    <li className="mistake">
      {frame && (
        <Board
          frame={frame}
          orientation={frame.position.turn}
          description={`Before ${move}.`}
          shapes={shapes}
        />
      )}
      <div className="mistake-text">
        <h3>
          {move} <span className="muted">{opening?.name}</span>
        </h3>
        {best && (
          <p>
            Better is <b className="better">{numbering.move(best_line, 0)}</b>{" "}
            <span className="muted">{numbering.line(best_line, 1).replace(/^\d+… /, "")}</span>
          </p>
        )}
        <p className="small">
          {cost === null ? (
            "Leaves the named lines, and these games score badly. The move itself may be fine."
          ) : (
            <>
              <span className="refused">{faultsOf(mistake)}.</span> Cost {cost.toFixed(2)} points
              {games > 1 && " in all"}.
            </>
          )}{" "}
          Played in {games.toLocaleString("en")} of {count(reached, "game")} with this position.
        </p>
        {games > 1 && (
          <div className="mistake-results">
            <Results tally={mistake} />
          </div>
        )}
        <p className="row wrap small">
          {onTry && frame && (
            <button className="button" onClick={onTry}>
              Try it again
            </button>
          )}
          <Link href={addressOfGame(example, example.ply + 1)}>Open the game</Link>
          {!example.tags.FEN && (
            <Link href={addressWith({ view: "positions", path: line.join(" ") || null })}>
              See the other moves
            </Link>
          )}
        </p>
      </div>
    </li>
  );
}
