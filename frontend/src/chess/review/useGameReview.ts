import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";
import type { Game } from "../labels";
import { useReview } from "./useReview";

/** A stored game with the engine's evaluations where its PGN has none. */
export function useGameReview(id: string, number: number, game: Game) {
  const reviewing = useReview({ player: [], analysis: [id], game: number });
  const hasGaps = (evaluations: Game["evaluations"]) =>
    // A PGN gives the mate itself no evaluation.
    game.moves.some((san, ply) => (evaluations[ply] ?? null) === null && !san.endsWith("#"));
  const wanted = hasGaps(game.evaluations) && !game.warnings.some(({ code }) => code === "variant");
  const { data } = useQuery({
    queryKey: ["analyses", "evaluations", id, number],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/analyses/{id}/games/{game}/evaluations", {
          params: { path: { id, game: number } },
        }),
      ),
    enabled: wanted,
  });
  const incomplete = wanted && !!data && hasGaps(data.evaluations);
  // The few positions that it shares with reviewed games make no graph.
  const shown = data && (!incomplete || reviewing.review) ? data.evaluations : game.evaluations;
  return { reviewing, incomplete, evaluations: shown };
}
