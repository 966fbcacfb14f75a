import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import { count } from "../../hierarchy/format";
import { typeAddress } from "../../shell/mapAddress";
import { useUrlParam } from "../../shell/useUrlParam";
import { Picture } from "../../ui";
import { useSettled } from "../../ui/useSettled";
import { usePages } from "../usePages";

const PAGE = 24;
const LEVELS = { steps: "high", actions: "low" } as const;

/** Every concept, also those that the picture has no room for. */
export function TypeIndex() {
  const [of, setOf] = useUrlParam("of");
  const [all, setAll] = useUrlParam("all");
  const [text, setText] = useState("");
  const q = useSettled(text);
  const shown = of === "steps" || of === "actions" ? of : undefined;
  const level = shown && LEVELS[shown];
  const query = { kind: "video", level, min_analyses: all || q ? 1 : 2, q } as const;
  const { items, total, footer } = usePages(["concept-types", query], PAGE, (page) =>
    unwrap(api.GET("/api/v1/concept-types", { params: { query: { ...query, ...page } } })),
  );

  return (
    <section className="stack" aria-label="All concepts">
      <div className="row wrap">
        <h2 className="grow">All concepts</h2>
        <label className="row muted">
          <input
            type="checkbox"
            checked={!!all}
            onChange={(event) => setAll(event.target.checked ? "1" : null)}
          />
          Also those of one video
        </label>
        <select
          aria-label="Level"
          value={shown ?? "videos"}
          onChange={(x) => setOf(x.target.value)}
        >
          <option value="videos">Steps and actions</option>
          <option value="steps">Steps</option>
          <option value="actions">Actions</option>
        </select>
        <input
          type="search"
          aria-label="Find a concept"
          placeholder="Find a concept"
          maxLength={200}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </div>
      {total === 0 && <p className="muted">{q ? "None has those words." : "None yet."}</p>}
      <ul className="concept-index bare-list">
        {items.map((type) => (
          <li key={typeAddress(type)}>
            <Link href={typeAddress(type)} className="card row">
              {type.examples[0]?.thumbnail && <Picture src={type.examples[0].thumbnail} />}
              <span className="grow">
                <b className="two-lines" dir="auto">
                  {type.name}
                </b>
                <span className="muted small">
                  {type.level === "high" ? "Step" : "Action"} in {count(type.analyses, "video")}
                </span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {footer}
    </section>
  );
}
