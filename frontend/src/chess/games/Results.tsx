import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";

type Tally = Omit<Schemas["OpeningTree"], "families">;

export function Results({
  tally: { games, wins, draws, losses, unfinished, score },
}: {
  tally: Tally;
}) {
  const told = [count(wins, "win"), count(draws, "draw"), count(losses, "loss", "losses")];
  if (unfinished) told.push(`${unfinished} unfinished`);
  return (
    <>
      <span className="figure">
        {games.toLocaleString("en")}
        <span className="visually-hidden"> {games === 1 ? "game" : "games"},</span>
      </span>
      <span className="results" role="img" aria-label={told.join(", ")} title={told.join(", ")}>
        {Object.entries({ win: wins, draw: draws, loss: losses }).map(
          ([outcome, number]) =>
            number > 0 && (
              <i key={outcome} className={outcome} style={{ flexGrow: number }}>
                {number}
              </i>
            ),
        )}
      </span>
      <b className="figure">{score === null ? "–" : `${Math.round(score * 100)}%`}</b>
    </>
  );
}
