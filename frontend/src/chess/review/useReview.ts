import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, unwrap } from "../../api/client";
import { byId, isWorking } from "../../api/queries";
import type { Schemas } from "../../api/types";

const POLL_MS = 1500;
const FINDINGS = ["mistakes", "position", "evaluations"];

export type Asked = Pick<Schemas["Review"], "player" | "analysis" | "game">;

const keyOf = ({ player, analysis, game }: Asked) => JSON.stringify([player, analysis, game]);

/** The latest review of these games. What it finds is read again as it goes. */
export function useReview(asked: Asked) {
  const client = useQueryClient();
  const queryKey = ["analyses", "reviews"];
  const { data } = useQuery({
    queryKey,
    queryFn: () => unwrap(api.GET("/api/v1/chess/reviews")),
    refetchInterval: ({ state }) => !!state.data?.items.some(isWorking) && POLL_MS,
  });
  const onSettled = () => client.invalidateQueries({ queryKey });
  const start = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/chess/reviews", { body: asked })),
    onSettled,
  });
  const stop = useMutation({
    mutationFn: (id: string) => unwrap(api.POST("/api/v1/chess/reviews/{id}/cancel", byId(id))),
    onSettled,
  });

  const judged = data?.items.reduce((sum, review) => sum + review.judged, 0);
  useEffect(() => {
    if (!judged) return;
    void client.invalidateQueries(
      { predicate: ({ queryKey }) => FINDINGS.includes(queryKey[1] as string) },
      { cancelRefetch: false },
    );
  }, [client, judged]);

  return {
    review: data?.items.find((review) => keyOf(review) === keyOf(asked)),
    /** Null if there is one, and undefined until that is known. */
    noEngine: data?.no_engine,
    start,
    stop,
  };
}

export type Reviewing = ReturnType<typeof useReview>;
