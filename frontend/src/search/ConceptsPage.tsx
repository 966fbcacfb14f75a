import { keepPreviousData, useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { ChessKnight, Pencil, RotateCcw, Shapes } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import { queryClient } from "../api/queries";
import type { Schemas } from "../api/types";
import { count, formatSpan } from "../hierarchy/format";
import { useUrlParam } from "../shell/useUrlParam";
import { Empty, Failure, IconButton, InlineInput, Loading, Picture, Tabs, useTitle } from "../ui";
import { addressOf } from "./hits";
import "./search.css";

const PAGE = 24;
const EXAMPLES = 3;
const ROUTE = "/api/v1/concept-types/{checkpoint}/{concept_type}";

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
  const rename = useMutation({
    mutationFn: async (name: string | null) => {
      if (name === null) await unwrap(api.DELETE(ROUTE, { params }));
      else await unwrap(api.PUT(ROUTE, { params, body: { name } }));
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["concept-types"] }),
  });

  return (
    <li className="concept-type card">
      <div className="row">
        {renaming ? (
          <InlineInput
            aria-label="Name"
            autoFocus
            value={name}
            onFocus={(event) => event.target.select()}
            onCommit={rename.mutate}
            onDone={() => setRenaming(false)}
          />
        ) : (
          <h2 className="grow two-lines">{name}</h2>
        )}
        {renamed && (
          <IconButton
            icon={RotateCcw}
            label={`Restore the model's captions for ${name}`}
            onClick={() => rename.mutate(null)}
          />
        )}
        <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenaming(true)} />
      </div>
      <p className="muted small">
        {type.count === 1 ? "Once" : `${count(type.count, "time")}`}, in{" "}
        {count(type.analyses, kind === "chess" ? "game" : "video")}
        {renamed && " · your name"}
      </p>
      {rename.error && <Failure error={rename.error} />}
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
    </li>
  );
}

export function ConceptsPage() {
  useTitle("Concepts");
  const [wanted, setTab] = useUrlParam("of");
  const tab = wanted === "actions" || wanted === "chess" ? wanted : "steps";
  const list = useInfiniteQuery({
    queryKey: ["concept-types", tab],
    queryFn: ({ pageParam: offset }) =>
      unwrap(
        api.GET("/api/v1/concept-types", {
          params: { query: { ...FILTERS[tab], limit: PAGE, offset } },
        }),
      ),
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
          What recurs across your library, the most widespread first. Rename one here, and it is
          renamed in every analysis and export.
        </p>
      </div>
      <Tabs label="Kind of concept" tabs={TABS} current={tab} onChange={setTab}>
        <div className="stack">
          {list.error && <Failure error={list.error} retry={list.refetch} />}
          {list.isPending && <Loading />}
          {types?.length === 0 && (
            <Empty icon={Shapes} title="No concepts yet">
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
