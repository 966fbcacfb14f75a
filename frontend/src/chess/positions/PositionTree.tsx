import { opposite } from "chessops/util";
import { useMemo, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { count } from "../../hierarchy/format";
import { Board } from "../game/Board";
import { Numbering, replay, startsWith } from "../game/replay";
import { Steps } from "../game/Steps";
import { useStepKeys } from "../game/useStepKeys";
import { addressOfGame, addressWith, useParams, type Selection } from "../games/address";
import { dateOf, formatResult, playersOf } from "../labels";
import { faultsOf, NextMoves, usePosition } from "./NextMoves";

const NUMBERING = new Numbering({});

/** A board to walk the user's games on, with the games that go on from each position. */
export function PositionTree({ selection }: { selection: Selection }) {
  const path = useParams().get("path");
  const { moves, frame } = useMemo(() => {
    const wanted = path?.split(" ") ?? [];
    const frames = replay({}, wanted);
    return { moves: wanted.slice(0, frames.length - 1), frame: frames.at(-1)! };
  }, [path]);
  // Each step is a page of the history, so that the browser's Back undoes it.
  const go = (to: string[]) => navigate(addressWith({ path: to.join(" ") || null }));
  // The moves that were taken back can be stepped through again.
  const [line, setLine] = useState(moves);
  if (!startsWith(line, moves)) setLine(moves);
  const [flipped, setFlipped] = useState(false);
  const side = selection.colour ?? "white";
  const stepping = {
    ply: moves.length,
    length: line.length,
    seek: (ply: number) =>
      ply >= 0 && ply <= line.length && ply !== moves.length && go(line.slice(0, ply)),
    flip: () => setFlipped(!flipped),
  };
  useStepKeys(stepping);
  const play = (san: string) => go([...moves, san]);
  const { data } = usePosition(frame.position, selection);
  const played = data ? [...data.moves, ...data.opponent_moves] : [];
  const faulted = new Set(played.filter(faultsOf).map(({ san }) => san));

  return (
    <div className="position-tree">
      <div className="position-board">
        <Board
          frame={frame}
          orientation={flipped ? opposite(side) : side}
          description={moves.length ? `After ${NUMBERING.line(moves)}.` : "The starting position."}
          onMove={play}
        />
        <Steps {...stepping} />
        <p className="position-line small">{NUMBERING.line(moves)}</p>
      </div>
      <section className="card" aria-label="Position">
        <div className="pane-bar">
          <h2 aria-live="polite">{data ? count(data.games, "game") : "Games"}</h2>
          <p className="muted small one-line">{data?.opening?.name ?? "In this position"}</p>
        </div>
        <NextMoves position={frame.position} selection={selection} onMove={play} />
      </section>
      <section className="card" aria-label="Games from here">
        <div className="pane-bar">
          <h2>Open a game</h2>
          <p className="muted small one-line">One for each move, mistakes first</p>
        </div>
        <ul className="bare-list next-moves">
          {data?.examples.map((game) => (
            <li key={game.san}>
              <Link className="next-move" href={addressOfGame(game, game.ply + (game.san ? 1 : 0))}>
                <b>{game.san ?? "End"}</b>{" "}
                <span className="one-line">{playersOf(game.tags) ?? `Game ${game.game}`}</span>{" "}
                <span className="about muted small">
                  {[formatResult(game.result), dateOf(game.tags)].filter(Boolean).join(" · ")}{" "}
                  {faulted.has(game.san ?? "") && <span className="refused">Goes wrong here</span>}
                </span>
              </Link>
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}
