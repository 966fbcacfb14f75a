import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { api, unwrap } from "../api/client";
import type { Concept } from "../api/types";
import { Dialog, Empty, Failure, Loading, Warnings } from "../ui";
import { HitList } from "./HitList";

export function SimilarDialog(props: { id: string; concept: Concept; onClose: () => void }) {
  const { id, concept, onClose } = props;
  const params = { path: { id, concept_id: concept.id }, query: { limit: 8 } };
  const { data, error, refetch } = useQuery({
    queryKey: ["similar", params],
    queryFn: () =>
      unwrap(api.GET("/api/v1/analyses/{id}/concepts/{concept_id}/similar", { params })),
    gcTime: 0,
  });

  return (
    <Dialog wide title={`More like “${concept.caption}”`} onClose={onClose}>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading>Looking…</Loading>}
      {data && <Warnings warnings={data.warnings} />}
      {data?.items.length === 0 && (
        <Empty icon={SearchX} title="No other video shows the same thing being done">
          The more videos your library holds, the more there is to find.
        </Empty>
      )}
      {data && <HitList hits={data.items} />}
    </Dialog>
  );
}
