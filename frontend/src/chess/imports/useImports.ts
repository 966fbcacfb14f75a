import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { api, unwrap } from "../../api/client";
import { byId, isWorking, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { pageOf } from "./sources";

type Asked = Schemas["ImportRequest"];

const POLL_MS = 700;
const queryKey = ["imports"];

export const startImport = (body: Asked) => unwrap(api.POST("/api/v1/chess/imports", { body }));

/** The last import of each player. `open` gets the page of the one that is started here. */
export function useImports(open: (page: string, asked?: Asked) => void, { listed = false } = {}) {
  const client = useQueryClient();
  const onSettled = () => client.invalidateQueries({ queryKey });
  const start = useMutation({ mutationFn: startImport, onSettled });
  const stop = useMutation({
    mutationFn: (id: string) => unwrap(api.POST("/api/v1/chess/imports/{id}/cancel", byId(id))),
    onSettled,
  });
  const { data, error } = useQuery({
    queryKey,
    queryFn: () => unwrap(api.GET("/api/v1/chess/imports")),
    enabled: listed || !!start.data,
    refetchInterval: ({ state }) => !!state.data?.items.some(isWorking) && POLL_MS,
  });
  const items = data?.items ?? [];

  const uploads = items.flatMap((item) => item.analyses).join();
  useEffect(() => {
    if (uploads) void refresh();
  }, [uploads]);

  const started = items.find(({ id }) => id === start.data?.id) ?? start.data;
  const page = started && pageOf(started);
  const onPage = useEffectEvent((shown: string) => open(shown, start.variables));
  useEffect(() => {
    if (page) onPage(page);
  }, [page]);

  return { items, started, start, stop, error: start.error ?? stop.error ?? error };
}
