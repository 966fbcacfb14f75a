import { useMutation } from "@tanstack/react-query";
import { Search, X } from "lucide-react";
import { useEffect, useState, type Ref } from "react";
import { Link } from "wouter";
import type { Hit } from "../api/types";
import { formatClock } from "../hierarchy/format";
import { matchedBy, prepareSearch, search } from "../search/hits";
import { useUrlParam } from "../shell/useUrlParam";
import { Failure, IconButton, Loading, Warnings } from "../ui";

const ANSWERS = 4;

interface Props {
  id: string;
  /** Something that goes into the dish, to show what can be asked. */
  ingredient: string | undefined;
  inputRef: Ref<HTMLInputElement>;
  onJump: (hit: Hit) => void;
}

/** A question about one video. It jumps to the best answer, and lists the next best. */
export function Ask({ id, ingredient, inputRef, onJump }: Props) {
  const [asked, setAsked] = useUrlParam("q");
  const [q, setQ] = useState(asked ?? "");
  const [chosen, setChosen] = useState<Hit>();
  const { mutate, reset, data, error, isPending, variables } = useMutation({
    mutationFn: (q: string) => search({ q, analysis: id, limit: ANSWERS }),
  });

  // Back from the whole library's answers, the question is here again. The playhead stays.
  const [restored] = useState(asked);
  useEffect(() => {
    if (restored) mutate(restored);
  }, [restored, mutate]);

  function jump(hit: Hit | undefined) {
    setChosen(hit);
    if (hit) onJump(hit);
  }

  const answer = (hit: Hit, index: number) => (
    <button
      key={index}
      type="button"
      className="row"
      aria-pressed={hit === chosen}
      onClick={() => jump(hit)}
    >
      <time>{formatClock(hit.time)}</time>
      <span className="grow one-line">{hit.text ?? hit.caption ?? "Between steps"}</span>
      <span className="muted small">{matchedBy(hit)}</span>
    </button>
  );

  function clear() {
    setQ("");
    setAsked(null);
    reset();
  }

  return (
    <form
      className="ask"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        setAsked(q.trim());
        if (q.trim()) mutate(q.trim(), { onSuccess: ({ items }) => jump(items[0]) });
      }}
      onKeyDown={(event) => event.key === "Escape" && clear()}
    >
      <div className="search-box">
        <Search />
        <input
          ref={inputRef}
          aria-label="Ask about this video"
          placeholder={
            ingredient ? `Ask: when do I add the ${ingredient}?` : "Ask about this video"
          }
          enterKeyHint="search"
          value={q}
          onFocus={() => prepareSearch(id)}
          onChange={(event) => setQ(event.target.value)}
        />
        {(q || data) && <IconButton icon={X} label="Clear the question" onClick={clear} />}
      </div>
      {isPending && <Loading>Looking…</Loading>}
      {error && <Failure error={error} />}
      {data && (
        <div className="answers" aria-live="polite">
          <Warnings warnings={data.warnings} />
          {data.items.map(answer)}
          {!data.items.length && <p className="muted small">Nothing in this video matches.</p>}
          {data.guesses.length > 0 && data.items.length < ANSWERS && (
            <div role="group" aria-label="Guesses">
              <p className="muted small">Guesses, with only a part of what you asked:</p>
              {data.guesses.slice(0, ANSWERS - data.items.length).map(answer)}
            </div>
          )}
          <p className="muted small">
            <Link href={`/search?q=${encodeURIComponent(variables)}`}>Ask the whole library</Link>
          </p>
        </div>
      )}
    </form>
  );
}
