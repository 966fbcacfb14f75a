import { X } from "lucide-react";
import { change, COLOURS, sideOf } from "../../chess/games/address";
import { Choice } from "../../chess/games/Choice";
import { PlayerField, usePlayers } from "../../chess/games/FilterBar";
import type { Asked } from "./concepts";

// Someone's own export has them in far more games than anyone else.
const LEAD = 3;

/** Chooses the player and the colour that scores are told for. Nothing, without games. */
export function WhoseScores({ asked: { player, colour } }: { asked: Asked }) {
  const selection = { player, colour };
  const [first, second] = usePlayers({}, "") ?? [];
  if (!first) return null;
  const likely = !player.length && first.games >= LEAD * (second?.games ?? 1);
  return (
    <div className="row wrap whose-scores">
      <span className="muted">Scores are for {sideOf(selection)}.</span>
      {likely && (
        <button className="chip" onClick={() => change({ player: first.name })}>
          I am {first.name}
        </button>
      )}
      {player.length > 0 && (
        <button className="chip" onClick={() => change({ player: null })}>
          All players <X />
        </button>
      )}
      <div className="row">
        <PlayerField selection={selection} />
        <Choice
          name="colour"
          label="Colour"
          value={colour}
          choices={{ "": "Either colour", ...COLOURS }}
        />
      </div>
    </div>
  );
}
