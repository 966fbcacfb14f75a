import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import { Chessground } from "@lichess-org/chessground";
import { useEffect, useRef } from "react";
import "./Board.css";

/** A position as a picture, which needs none of the rules. */
export function StillBoard({ fen }: { fen: string }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ground = Chessground(element.current!, { fen, viewOnly: true, coordinates: false });
    return () => ground.destroy();
  }, [fen]);
  return (
    <div className="board" aria-hidden>
      <div ref={element} />
    </div>
  );
}
