import { useQuery } from "@tanstack/react-query";
import { Search, SearchX } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { useUrlParam } from "../shell/useUrlParam";
import { Empty, Failure, Loading, useTitle, Warnings } from "../ui";
import { HitList } from "./HitList";
import { prepareSearch, search } from "./hits";

const EXAMPLES = ["when does the cheese go in?", "into the oven", "stirring a bowl"];

export function SearchPage() {
  const [q] = useUrlParam("q");
  const [, navigate] = useLocation();
  // What is typed belongs to the question in the address, which Back and Forward change.
  const [draft, setDraft] = useState<{ over: string | null; text: string }>();
  const typed = draft?.over === q ? draft.text : (q ?? "");
  useTitle(q ?? "Search");
  const { data, error, isLoading, refetch } = useQuery({
    queryKey: ["search", q],
    queryFn: () => search({ q: q! }),
    enabled: !!q,
    refetchOnWindowFocus: false,
  });

  function ask(question: string) {
    const asked = question.trim();
    setDraft(undefined);
    if (asked !== (q ?? "")) navigate(asked ? `/search?q=${encodeURIComponent(asked)}` : "/search");
  }

  return (
    <div className="narrow-page search-page">
      <div className="page-heading">
        <h1>Ask your library</h1>
        <p className="muted">
          Find a moment by what is seen, said or written in it, or a video by its title.
        </p>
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
            onChange={(event) => setDraft({ over: q, text: event.target.value })}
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
          No video shows or mentions all of that. Try just an ingredient, a tool or an action.
        </Empty>
      )}
      {data && <HitList hits={data.items} />}
      {!!data?.guesses.length && (
        <section className="guesses stack">
          <div>
            <h2>Guesses</h2>
            <p className="muted small">
              These only look like it, or have only a part of what you asked.
            </p>
          </div>
          <HitList hits={data.guesses} label="Guesses" />
        </section>
      )}
    </div>
  );
}
