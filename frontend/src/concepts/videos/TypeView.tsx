import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { ArrowLeft, Pencil, RotateCcw } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { typeAddress } from "../../shell/mapAddress";
import { Failure, IconButton, Loading, useTitle } from "../../ui";
import { Relatives } from "../parts";
import { Clips } from "./Clips";
import { Regeneration } from "./Regeneration";
import { RenameDialog, TYPE_ROUTE } from "./RenameDialog";

type Type = Schemas["ConceptTypeInContext"];
export type TypeKey = Pick<Type, "checkpoint" | "concept_type">;

const RELATIONS = [
  ["parents", "Part of"],
  ["children", "Made of"],
  ["before", "Comes after"],
  ["after", "Is followed by"],
  ["related", "Much like it"],
] as const;

function formatLength(seconds: number) {
  const whole = Math.max(Math.round(seconds), 1);
  const [minutes, rest] = [Math.floor(whole / 60), whole % 60];
  return [minutes && `${minutes} min`, rest && `${rest} s`].filter(Boolean).join(" ");
}

/** A step and an action may have one name. */
const otherLevel = (other: TypeKey, type: Type) =>
  other.concept_type[0] === type.level[0] ? "" : type.level === "high" ? " (action)" : " (step)";

function Heading({ type }: { type: Type }) {
  const { checkpoint, concept_type, name, renamed, duration } = type;
  const [renaming, setRenaming] = useState(false);
  const restore = useMutation({
    mutationFn: () =>
      unwrap(api.DELETE(TYPE_ROUTE, { params: { path: { checkpoint, concept_type } } })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["concept-types"] }),
  });
  const [low, high] = [duration.lower_quartile, duration.upper_quartile].map(formatLength);
  return (
    <header>
      {renaming && <RenameDialog type={type} onClose={() => setRenaming(false)} />}
      <div className="row">
        <h2 dir="auto">{name}</h2>
        <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenaming(true)} />
        {renamed && (
          <IconButton
            icon={RotateCcw}
            label={`Restore the model's captions for ${name}`}
            onClick={() => restore.mutate()}
          />
        )}
      </div>
      <p className="muted">
        {type.level === "high" ? "A step" : "An action"}
        {renamed && " under your name"}, done{" "}
        {type.count === 1 ? "once" : count(type.count, "time")} in {count(type.analyses, "video")}.
        It {type.count > 1 && "usually"} takes {formatLength(duration.median)} of a video
        {type.count > 3 && low !== high && `, and half the time between ${low} and ${high}`}.
      </p>
      {restore.error && <Failure error={restore.error} />}
    </header>
  );
}

/** One concept of the videos: where it stands, and every place where it is done. */
export function TypeView({ path, map }: { path: TypeKey; map: (type: TypeKey) => ReactNode }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["concept-types", "around", path],
    queryFn: () => unwrap(api.GET(TYPE_ROUTE, { params: { path } })),
    placeholderData: keepPreviousData,
  });
  useTitle(data?.name ?? "Concepts");
  // An old type's address leads to today's type.
  const type = data && { checkpoint: data.checkpoint, concept_type: data.concept_type };

  return (
    <div className="concept-view">
      <Link href="/concepts?of=videos" className="button quiet back">
        <ArrowLeft /> The whole map
      </Link>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      {data && type && (
        <>
          <Heading key={`heading ${typeAddress(type)}`} type={data} />
          <section className="card map-card" aria-label="Map">
            {map(type)}
          </section>
          <div className="concept-main">
            <Clips key={typeAddress(type)} path={type} />
          </div>
          <div className="concept-relatives">
            {RELATIONS.map(([relation, title]) => (
              <Relatives
                key={relation}
                title={title}
                outOf={data.count}
                items={data[relation].map((other) => ({
                  ...other,
                  href: typeAddress(other),
                  name: other.name + (relation === "related" ? otherLevel(other, data) : ""),
                  detail: `×${other.count.toLocaleString("en")}`,
                }))}
              />
            ))}
            {data.examples[0] && <Regeneration example={data.examples[0]} />}
          </div>
        </>
      )}
    </div>
  );
}
