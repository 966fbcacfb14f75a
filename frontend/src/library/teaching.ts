import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import type { AnalysisEntry } from "../api/types";

/** Starts a teaching from these videos, and goes to its page. */
export function useTeach() {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (lessons: AnalysisEntry[]) =>
      unwrap(api.POST("/api/v1/teachings", { body: { lessons: lessons.map(({ id }) => id) } })),
    onSuccess: ({ id }) => navigate(`/teachings/${id}`),
  });
}

export function useLatestTeaching() {
  return useQuery({
    queryKey: ["teachings"],
    queryFn: () => unwrap(api.GET("/api/v1/teachings", { params: { query: { limit: 1 } } })),
  }).data?.items[0];
}
