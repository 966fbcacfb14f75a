import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Failure, Loading } from "../ui";
import { TYPE_ROUTE } from "./RenameDialog";

const SHOWN = 4;
const RELATIONS = [
  ["parents", "Part of"],
  ["children", "Made of"],
  ["before", "Comes after"],
  ["after", "Leads to"],
] as const;

/** The types around one, which are fetched when they are asked for. */
export function Neighbours({ type }: { type: Schemas["ConceptType"] }) {
  const { checkpoint, concept_type } = type;
  const [open, setOpen] = useState(false);
  const { data, error, isPending } = useQuery({
    queryKey: ["concept-types", "around", checkpoint, concept_type],
    queryFn: () => unwrap(api.GET(TYPE_ROUTE, { params: { path: { checkpoint, concept_type } } })),
    enabled: open,
  });
  const found = data && RELATIONS.filter(([relation]) => data[relation].length);

  return (
    <details className="small" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="muted">What goes with it</summary>
      {error && <Failure error={error} />}
      {open && isPending && <Loading />}
      {found?.length === 0 && <p className="muted">Nothing yet.</p>}
      {found?.map(([relation, label]) => (
        <p key={relation}>
          <span className="muted">{label}</span>{" "}
          {data?.[relation]
            .slice(0, SHOWN)
            .map(({ name, count }) => (count > 1 ? `${name} ×${count}` : name))
            .join(" · ")}
        </p>
      ))}
    </details>
  );
}
