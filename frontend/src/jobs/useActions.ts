import { useMutation } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { byId, refresh } from "../api/queries";

/** What can be done to an analysis's job. */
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
  };
}
