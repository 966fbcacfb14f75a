import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import { chessgroundDests } from "chessops/compat";
import { makeBoardFen } from "chessops/fen";
import type { Color, Role, SquareName } from "chessops/types";
import { useEffect, useRef, useState } from "react";
import { piecesOf, promotes, sanOf, type Frame } from "./replay";
import "./Board.css";

const PROMOTIONS: Role[] = ["queen", "rook", "bishop", "knight"];

interface Props {
  frame: Frame;
  orientation: Color;
  /** What a screen reader says before the pieces. */
  description: string;
  /** The arrows and circles of a note. */
  shapes?: DrawShape[];
  /** Without it, no piece can be moved. */
  onMove?: (san: string) => void;
}

/** A chessground board on which the side to move may play. */
export function Board({ frame, orientation, description, shapes, onMove }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api>(null);
  const [asked, setAsked] = useState<{ frame: Frame; from: SquareName; to: SquareName }>();
  const playable = !!onMove;
  const promotion = asked?.frame === frame ? asked : undefined;

  useEffect(() => {
    if (!element.current) return;
    const api = Chessground(element.current, {
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
      premovable: { enabled: false },
    });
    ground.current = api;
    // chessground remembers where it lies, but a label that wraps can move it down the page.
    const forgetPlace = () => api.state.dom.bounds.clear();
    const board = element.current;
    board.addEventListener("pointerdown", forgetPlace, { capture: true });
    return () => {
      board.removeEventListener("pointerdown", forgetPlace, { capture: true });
      api.destroy();
    };
  }, []);

  useEffect(() => {
    if (promotion) return; // the pawn waits on the last rank
    const { position, lastMove } = frame;
    ground.current?.set({
      fen: makeBoardFen(position.board),
      orientation,
      turnColor: position.turn,
      check: position.isCheck(),
      lastMove,
      movable: {
        free: false,
        color: playable ? position.turn : undefined,
        dests: chessgroundDests(position),
      },
    });
  }, [frame, orientation, promotion, playable]);

  useEffect(() => {
    ground.current?.setAutoShapes(shapes ?? []);
  }, [shapes]);

  useEffect(() => {
    const after = (fromKey: string, toKey: string) => {
      const [from, to] = [fromKey as SquareName, toKey as SquareName];
      if (promotes(frame.position, from, to)) setAsked({ frame, from, to });
      else onMove?.(sanOf(frame.position, from, to));
    };
    ground.current?.set({ movable: { events: { after } } });
  }, [frame, onMove]);

  return (
    <div className="board">
      <div role="img" aria-label={`${description} ${piecesOf(frame.position)}`}>
        <div ref={element} />
      </div>
      {promotion && (
        <div
          className="promotion card"
          role="dialog"
          aria-label="Promote to"
          onKeyDown={(event) => event.key === "Escape" && setAsked(undefined)}
        >
          {PROMOTIONS.map((role) => (
            <button
              key={role}
              className="button"
              autoFocus={role === "queen"}
              onClick={() => {
                setAsked(undefined);
                onMove?.(sanOf(frame.position, promotion.from, promotion.to, role));
              }}
            >
              {role}
            </button>
          ))}
          <button className="button quiet" onClick={() => setAsked(undefined)}>
            Cancel
          </button>
        </div>
      )}
    </div>
  );
}
