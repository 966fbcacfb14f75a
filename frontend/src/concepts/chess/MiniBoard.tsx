import "@lichess-org/chessground/assets/chessground.cburnett.css";
import { read } from "@lichess-org/chessground/fen";
import { createElement } from "react";

const placeOf = (square: string) => ({
  gridColumn: "abcdefgh".indexOf(square[0]!) + 1,
  gridRow: 9 - Number(square[1]),
});

/** A still board with chessground's pieces. The text beside it says what it shows. */
export function MiniBoard({ fen, squares }: { fen: string; squares: string[] }) {
  return (
    <span className="mini-board cg-wrap" aria-hidden>
      {squares.map((square) => (
        <i key={square} style={placeOf(square)} />
      ))}
      {[...read(fen)].map(([square, { color, role }]) =>
        createElement("piece", {
          key: square,
          className: `${color} ${role}`,
          style: placeOf(square),
        }),
      )}
    </span>
  );
}
