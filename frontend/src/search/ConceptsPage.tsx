import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { ChessKnight, Pencil, RotateCcw, Shapes } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import { queryClient } from "../api/queries";
import type { Schemas } from "../api/types";
import { count, formatSpan } from "../hierarchy/format";
import { useUrlParam } from "../shell/useUrlParam";
import { Empty, Failure, IconButton, Loading, Picture, Tabs, useTitle } from "../ui";
import { addressOf } from "./hits";
import { Neighbours } from "./Neighbours";
import { RenameDialog, TYPE_ROUTE } from "./RenameDialog";
import "./search.css";

const PAGE = 24;
const EXAMPLES = 3;

const TABS = { steps: "Steps", actions: "Actions", chess: "Chess" };
const FILTERS = {
  steps: { kind: "video", level: "high" },
  actions: { kind: "video", level: "low" },
  chess: { kind: "chess" },
} as const;

function TypeCard({ type }: { type: Schemas["ConceptType"] }) {
  const { checkpoint, concept_type, kind, name, renamed, examples } = type;
  const [renaming, setRenaming] = useState(false);
  const params = { path: { checkpoint, concept_type } };
  const restore = useMutation({
    mutationFn: () => unwrap(api.DELETE(TYPE_ROUTE, { params })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["concept-types"] }),
  });

  return (
    <li className="concept-type card">
      {renaming && <RenameDialog type={type} onClose={() => setRenaming(false)} />}
      <div className="row">
        <h2 className="grow two-lines">{name}</h2>
        {renamed && (
          <IconButton
            icon={RotateCcw}
            label={`Restore the model's captions for ${name}`}
            onClick={() => restore.mutate()}
          />
        )}
        <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenaming(true)} />
      </div>
      <p className="muted small">
        {type.count === 1 ? "Once" : `${count(type.count, "time")}`}, in{" "}
        {count(type.analyses, kind === "chess" ? "game" : "video")}
        {renamed && " · your name"}
      </p>
      {restore.error && <Failure error={restore.error} />}
      <div className="examples" data-kind={kind}>
        {examples.slice(0, EXAMPLES).map((example) => (
          <Link
            key={example.analysis_id + example.concept_id}
            href={addressOf(example)}
            title={example.caption ?? undefined}
          >
            <Picture src={example.thumbnail} icon={kind === "chess" ? ChessKnight : undefined} />
            <span className="one-line">{example.title}</span>
            <time>{formatSpan(example, kind === "chess" ? "ply" : "second")}</time>
          </Link>
        ))}
      </div>
      <Neighbours type={type} />
    </li>
  );
}

type Tab = keyof typeof TABS;

const listTypes = (tab: Tab, min_analyses: number, limit: number, offset = 0) =>
  unwrap(
    api.GET("/api/v1/concept-types", {
      params: { query: { ...FILTERS[tab], min_analyses, limit, offset } },
    }),
  );

/** Actions recur sooner than whole steps do, so the page opens on the first kind that does. */
async function firstThatRecurs() {
  for (const tab of Object.keys(TABS) as Tab[]) if ((await listTypes(tab, 2, 1)).total) return tab;
  return "steps";
}

export function ConceptsPage() {
  useTitle("Concepts");
  const [wanted, setTab] = useUrlParam("of");
  const [all, setAll] = useUrlParam("all");
  const asked = Object.keys(TABS).find((tab): tab is Tab => tab === wanted);
  const opening = useQuery({ queryKey: ["recurring"], queryFn: firstThatRecurs, enabled: !asked });
  const tab = asked ?? opening.data ?? "steps";
  const list = useInfiniteQuery({
    queryKey: ["concept-types", tab, all],
    enabled: !!asked || !opening.isPending,
    queryFn: ({ pageParam: offset }) => listTypes(tab, all ? 1 : 2, PAGE, offset),
    initialPageParam: 0,
    getNextPageParam: ({ total }, _, offset) => (offset + PAGE < total ? offset + PAGE : undefined),
    placeholderData: keepPreviousData,
  });
  const types = list.data?.pages.flatMap(({ items }) => items);

  return (
    <div className="narrow-page concepts-page">
      <div className="page-heading">
        <h1>Concepts</h1>
        <p className="muted">
          What recurs across your library, the most widespread first. Give one a name, and it shows
          in every analysis and export.
        </p>
      </div>
      <Tabs label="Kind of concept" tabs={TABS} current={tab} onChange={setTab}>
        <div className="stack">
          <label className="row muted">
            <input
              type="checkbox"
              checked={!!all}
              onChange={(event) => setAll(event.target.checked ? "1" : null)}
            />
            Also show what occurs in one {tab === "chess" ? "game" : "video"} only
          </label>
          {list.error && <Failure error={list.error} retry={list.refetch} />}
          {list.isPending && <Loading />}
          {types?.length === 0 && (
            <Empty icon={Shapes} title={all ? "No concepts yet" : "Nothing recurs yet"}>
              <Link href="/">Analyse a few {tab === "chess" ? "games" : "videos"}</Link>, and what
              they share will gather here.
            </Empty>
          )}
          <ul className="concept-types bare-list">
            {types?.map((type) => (
              <TypeCard key={`${type.checkpoint}/${type.concept_type}`} type={type} />
            ))}
          </ul>
          {list.hasNextPage && (
            <button
              className="button"
              disabled={list.isFetchingNextPage}
              onClick={() => void list.fetchNextPage()}
            >
              Show more
            </button>
          )}
        </div>
      </Tabs>
    </div>
  );
}
