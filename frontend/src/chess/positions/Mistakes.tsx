import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { Empty, Failure, Loading } from "../../ui";
import { Numbering } from "../game/replay";
import { addressOfGame, addressWith, oneOf, sideOf, useParams } from "../games/address";
import type { Selection } from "../games/address";
import { Choice } from "../games/Choice";
import { Results } from "../games/Results";
import { faultsOf } from "./NextMoves";

const PAGE = 20;
const RECURS = { 1: "Any position", 2: "Met 2+ times", 5: "Met 5+ times" };

function Mistake({ mistake }: { mistake: Schemas["Mistake"] }) {
  const { line, san, example, games, reached, reason } = mistake;
  const numbering = new Numbering(example.tags);
  return (
    <li className="mistake">
      <div>
        <b>{numbering.move([...line, san], line.length)}</b>{" "}
        <span className="muted">{line.length > 0 && `after ${numbering.line(line)}`}</span>
        <p className="small">
          {reason === "bad_move" ? (
            <span className="refused">{faultsOf(mistake)}.</span>
          ) : (
            "Leaves the named lines, and these games score badly. The move itself may be fine."
          )}{" "}
          Played in {games.toLocaleString("en")} of {count(reached, "game")} with this position.
        </p>
        <p className="row small">
          <Link href={addressOfGame(example, example.ply + 1)}>Open the game</Link>
          {!example.tags.FEN && (
            <Link href={addressWith({ view: "positions", path: line.join(" ") || null })}>
              See the other moves
            </Link>
          )}
        </p>
      </div>
      <Results tally={mistake} />
    </li>
  );
}

/** Moves that the PGNs judge badly, or that leave the book and lose, in positions that recur. */
export function Mistakes({ selection }: { selection: Selection }) {
  const recurs = oneOf<string>(RECURS, useParams().get("recurs")) ?? "2";
  const query = { ...selection, min_games: Number(recurs) };
  const { data, error, refetch, hasNextPage, fetchNextPage, isFetching } = useInfiniteQuery({
    queryKey: ["analyses", "mistakes", query],
    queryFn: ({ pageParam: offset }) =>
      unwrap(
        api.GET("/api/v1/chess/games/mistakes", {
          params: { query: { ...query, offset, limit: PAGE } },
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: ({ total }, _, offset) => (offset + PAGE < total ? offset + PAGE : null),
  });
  const items = data?.pages.flatMap((page) => page.items) ?? [];
  const total = data?.pages.at(-1)?.total;
  return (
    <section className="mistakes card" aria-label="Where I go wrong">
      <div className="pane-bar row wrap">
        <div className="grow">
          <h2>
            {total ? count(total, "move") : "Moves"} by {sideOf(selection)}
          </h2>
          <p className="muted small">
            {!selection.player?.length && "Enter your name under Player to see only yours. "}
            Mistakes come from the PGN’s marks and evaluations, in the first twenty moves.
          </p>
        </div>
        <Choice name="recurs" label="How often a position recurs" value={recurs} choices={RECURS} />
      </div>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      {total === 0 && (
        <Empty icon={SearchX} title="Nothing found">
          Conceptree has no engine. On Lichess, export your games with their evaluations.
        </Empty>
      )}
      <ol className="bare-list">
        {items.map((mistake) => (
          <Mistake key={mistake.fen + mistake.san} mistake={mistake} />
        ))}
      </ol>
      {hasNextPage && (
        <div className="list-foot row">
          <span className="grow muted small" role="status">
            The costliest {items.length.toLocaleString("en")} of {total?.toLocaleString("en")}
          </span>
          <button className="button" onClick={() => isFetching || void fetchNextPage()}>
            Show more
          </button>
        </div>
      )}
    </section>
  );
}
