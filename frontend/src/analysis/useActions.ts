import { useMutation } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { byId, refresh } from "../api/queries";

export const LONGEST_TITLE = 300;

/** What can be done to an analysis as a whole. */
export function useActions(id: string) {
  const { mutate, error, isPending } = useMutation({
    mutationFn: (call: () => Promise<unknown>) => call(),
    onSettled: refresh,
  });
  return {
    error,
    isPending,
    cancel: () => mutate(() => unwrap(api.POST("/api/v1/analyses/{id}/cancel", byId(id)))),
    retry: () => mutate(() => unwrap(api.POST("/api/v1/analyses/{id}/retry", byId(id)))),
    rename: (title: string) =>
      mutate(() => unwrap(api.PATCH("/api/v1/analyses/{id}", { ...byId(id), body: { title } }))),
  };
}
