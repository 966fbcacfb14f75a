import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { Empty, Failure, Loading } from "../../ui";
import { oneOf, sideOf, useParams } from "../games/address";
import type { Selection } from "../games/address";
import { Choice } from "../games/Choice";
import { Retry } from "../review/Retry";
import { ReviewBar } from "../review/ReviewBar";
import { useReview } from "../review/useReview";
import { MistakeRow } from "./MistakeRow";

const PAGE = 20;
const RECURS = { 1: "Any position", 2: "Met 2+ times", 5: "Met 5+ times" };

/** Moves that a PGN or the engine judges badly, or that leave the book and lose. */
export function Mistakes({ selection }: { selection: Selection }) {
  const recurs = oneOf<string>(RECURS, useParams().get("recurs")) ?? "1";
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
  const reviewing = useReview({
    player: selection.player ?? [],
    analysis: selection.analysis ?? [],
    game: null,
  });
  // Those still to be tried. The list itself changes while a review runs.
  const [[trying, ...later], setTries] = useState<Schemas["Mistake"][]>([]);
  const reviewed = reviewing.review?.status === "done";
  return (
    <section className="mistakes card" aria-label="Where I go wrong">
      <div className="pane-bar row wrap">
        <div className="grow">
          <h2>
            {total ? count(total, "move") : "Moves"} by {sideOf(selection)}
          </h2>
          <p className="muted small">
            {!selection.player?.length && "Enter your name under Player to see only yours. "}
            From the first twenty moves of each game. Those most worth fixing come first.
          </p>
        </div>
        <Choice name="recurs" label="How often a position recurs" value={recurs} choices={RECURS} />
      </div>
      <ReviewBar reviewing={reviewing} action="Review with the engine">
        An engine finds the mistakes that your file does not mark, and the better moves.
      </ReviewBar>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      {total === 0 && (
        <Empty icon={SearchX} title={reviewed ? "Nothing found" : "Nothing found yet"}>
          {reviewed
            ? "Neither the file nor the engine faults a move here."
            : "The file faults no move here, and the engine has not been through these games."}
        </Empty>
      )}
      <ol className="bare-list">
        {items.map((mistake, at) => (
          <MistakeRow
            key={mistake.fen + mistake.san}
            mistake={mistake}
            onTry={reviewing.noEngine === null ? () => setTries(items.slice(at)) : undefined}
          />
        ))}
      </ol>
      {trying && (
        <Retry
          key={trying.fen + trying.san}
          mistake={trying}
          onNext={later.length ? () => setTries(later) : undefined}
          onClose={() => setTries([])}
        />
      )}
      {hasNextPage && (
        <div className="list-foot row">
          <span className="grow muted small" role="status">
            The first {items.length.toLocaleString("en")} of {total?.toLocaleString("en")}
          </span>
          <button className="button" onClick={() => isFetching || void fetchNextPage()}>
            Show more
          </button>
        </div>
      )}
    </section>
  );
}
