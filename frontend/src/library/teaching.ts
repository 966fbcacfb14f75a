import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { isWorking } from "../api/queries";
import type { AnalysisEntry, Schemas } from "../api/types";

export const POLL_MS = 1000;

export const lessonsOf = ({ lessons }: Schemas["Teaching"]) =>
  lessons.map(({ title }) => title).join(", ") || "videos that were deleted";

/** Starts a teaching from these videos, and goes to its page. */
export function useTeach() {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (lessons: AnalysisEntry[]) =>
      unwrap(api.POST("/api/v1/teachings", { body: { lessons: lessons.map(({ id }) => id) } })),
    onSuccess: ({ id }) => navigate(`/teachings/${id}`),
  });
}

/** The latest teachings, newest first. */
export function useTeachings(limit: number) {
  return useQuery({
    queryKey: ["teachings", limit],
    queryFn: () => unwrap(api.GET("/api/v1/teachings", { params: { query: { limit } } })),
    refetchInterval: ({ state }) => !!state.data?.items.some(isWorking) && POLL_MS,
  });
}
