import { BookOpen, Eye, ListVideo, MessageSquareQuote, Type } from "lucide-react";
import { use } from "react";
import type { Concept } from "../api/types";
import { formatClock } from "../hierarchy/format";
import type { Span } from "../hierarchy/tree";
import { WrittenSteps } from "../hierarchy/writtenSteps";
import "./EvidenceList.css";

const KINDS = {
  speech: { icon: MessageSquareQuote, label: "Said" },
  screen: { icon: Type, label: "On screen" },
  recipe: { icon: BookOpen, label: "In the" },
  chapter: { icon: ListVideo, label: "Chapter" },
  picture: { icon: Eye, label: "Seen" },
};

/** What a caption rests on. A click plays it. A person's words show only the recipe's. */
export function EvidenceList(props: { concept: Concept; onPlay: (excerpt: Span) => void }) {
  const written = use(WrittenSteps);
  const own = props.concept.caption_source === "user";
  const evidence = props.concept.evidence?.filter(({ kind }) => !own || kind === "recipe");
  if (!evidence?.length) return null;
  return (
    <ul className="evidence" aria-label="Evidence">
      {evidence.map(({ kind, start, end, text }, index) => {
        const { icon: Icon, label } = KINDS[kind];
        return (
          <li key={index}>
            <button title={text || undefined} onClick={() => props.onPlay({ start, end })}>
              <Icon />
              <span className="muted">
                {label} {kind === "recipe" && written} at {formatClock(start)}
              </span>
              <span dir="auto">{text}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
