import { leadOf, swingsOf } from "./annotations";
import type { Numbering } from "./replay";

interface Props {
  evaluations: (number | null)[];
  moves: string[];
  numbering: Numbering;
}

/** A bar for each evaluated move: up where White leads, down where Black does. */
export function EvaluationGraph({ evaluations, moves, numbering }: Props) {
  const swings = swingsOf(evaluations);
  const told = swings.map((move) => numbering.move(moves, move)).join(", ");
  const bars = (side: 1 | -1) =>
    evaluations
      .map((pawns, move) =>
        pawns !== null && side * pawns > 0 ? `M${move} 0h1V${-leadOf(pawns)}h-1z` : "",
      )
      .join("");
  return (
    <div
      className="evaluations"
      role="img"
      aria-label={`Evaluations. ${told ? `Swings at ${told}.` : "No swing."}`}
    >
      <svg viewBox={`0 -1.2 ${moves.length} 2.4`} preserveAspectRatio="none">
        <path className="white" d={bars(1)} />
        <path className="black" d={bars(-1)} />
      </svg>
      {swings.map((move) => (
        <i
          key={move}
          title={`Swing at ${numbering.move(moves, move)}`}
          style={{
            left: `${(100 * (move + 1)) / moves.length}%`,
            top: `${50 - 42 * leadOf(evaluations[move]!)}%`,
          }}
        />
      ))}
    </div>
  );
}
