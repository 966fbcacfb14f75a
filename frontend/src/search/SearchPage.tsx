import { useQuery } from "@tanstack/react-query";
import { Search, SearchX } from "lucide-react";
import { useState } from "react";
import { useUrlParam } from "../shell/useUrlParam";
import { Empty, Failure, Loading, useTitle, Warnings } from "../ui";
import { HitList } from "./HitList";
import { prepareSearch, search } from "./hits";

const EXAMPLES = ["when does the cheese go in?", "into the oven", "stirring a bowl"];

export function SearchPage() {
  const [q, setQ] = useUrlParam("q");
  const [typed, setTyped] = useState(q ?? "");
  useTitle(q ?? "Search");
  const { data, error, isLoading, refetch } = useQuery({
    queryKey: ["search", q],
    queryFn: () => search({ q: q! }),
    enabled: !!q,
    refetchOnWindowFocus: false,
  });

  function ask(question: string) {
    setTyped(question);
    setQ(question.trim());
  }

  return (
    <div className="narrow-page search-page">
      <div className="page-heading">
        <h1>Ask your library</h1>
        <p className="muted">Find a moment by what is seen, said or written in it.</p>
      </div>
      <form
        className="row"
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          ask(typed);
        }}
      >
        <div className="search-box grow">
          <Search />
          <input
            aria-label="Question"
            placeholder="What are you looking for?"
            enterKeyHint="search"
            autoFocus={!q}
            value={typed}
            onFocus={() => prepareSearch()}
            onChange={(event) => setTyped(event.target.value)}
          />
        </div>
        <button className="button primary">Search</button>
      </form>
      {!q && (
        <div className="row wrap">
          <span className="muted small">Try</span>
          {EXAMPLES.map((example) => (
            <button key={example} className="chip" onClick={() => ask(example)}>
              {example}
            </button>
          ))}
        </div>
      )}
      {isLoading && <Loading>Looking…</Loading>}
      {error && <Failure error={error} retry={refetch} />}
      {data && <Warnings warnings={data.warnings} />}
      {data?.items.length === 0 && (
        <Empty icon={SearchX} title="Nothing matches">
          Try naming an ingredient, a tool or an action.
        </Empty>
      )}
      {data && <HitList hits={data.items} />}
    </div>
  );
}
