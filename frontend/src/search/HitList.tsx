import { ChessKnight } from "lucide-react";
import { Link } from "wouter";
import type { Hit } from "../api/types";
import { formatClock, formatSpan } from "../hierarchy/format";
import { Picture } from "../ui";
import { addressOf, matchedBy } from "./hits";
import "./search.css";

export function HitList({ hits, label = "Matches" }: { hits: Hit[]; label?: string }) {
  return (
    <ol className="hits bare-list" aria-label={label}>
      {hits.map((hit, index) => (
        <li key={index}>
          <Link className="hit" href={addressOf(hit)}>
            <Picture src={hit.thumbnail} icon={hit.kind === "chess" ? ChessKnight : undefined} />
            <span className="grow">
              <b className="two-lines">
                {hit.caption ?? (hit.matched[0] === "title" ? hit.title : "Between steps")}
              </b>
              {hit.text && hit.text !== hit.caption && <q className="two-lines">{hit.text}</q>}
              <span className="facts">
                <span className="one-line">{hit.title}</span>
                <time>{hit.kind === "chess" ? formatSpan(hit, "ply") : formatClock(hit.time)}</time>
                <span>Matched: {matchedBy(hit)}</span>
              </span>
            </span>
          </Link>
        </li>
      ))}
    </ol>
  );
}
