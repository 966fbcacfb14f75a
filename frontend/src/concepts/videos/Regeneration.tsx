import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Failure, Loading } from "../../ui";
import { Regenerated } from "../parts";

const ROUTE = "/api/v1/analyses/{id}/concepts/{concept_id}/regenerated";

const searches = (texts: string[]) =>
  texts.map((text) => ({ text, href: `/search?${new URLSearchParams({ q: text })}` }));

/** What the model writes again from one occurrence. Each text is a search of the library. */
export function Regeneration({ example }: { example: Schemas["Place"] }) {
  const path = { id: example.analysis_id, concept_id: example.concept_id ?? "" };
  const { data, error, refetch } = useQuery({
    queryKey: ["regenerated", path, example.caption],
    queryFn: () => unwrap(api.GET(ROUTE, { params: { path } })),
    staleTime: Infinity,
  });
  if (error) return <Failure error={error} retry={refetch} />;
  if (!data) return <Loading>Asking the model…</Loading>;
  return (
    <>
      <Regenerated title="How the model words it again" items={searches(data.captions)} />
      <Regenerated title="Actions that the model expects" items={searches(data.children)} />
    </>
  );
}
