import type { Concept } from "../../api/types";
import { Confidence } from "../../ui";
import {
  dateOf,
  formatResult,
  known,
  playersOf,
  type Game,
  type Opening,
  type Tags,
} from "../labels";
import type { Numbering } from "./replay";
import { useInSight } from "../useInSight";

const SHARED_IN_BRIEF = 2;

interface Props {
  numbering: Numbering;
  seek: (ply: number) => void;
}

function Theory({ analysis, numbering, seek }: Props & { analysis: Game }) {
  const { left_theory: index, moves } = analysis;
  if (index === null) return <span>Still in named theory</span>;
  return (
    <span>
      Left named theory with{" "}
      <button className="as-link" onClick={() => seek(index + 1)}>
        {numbering.move(moves, index)}
      </button>
    </span>
  );
}

/** The opening's name, who played it, and the three likeliest labels. */
export function Headline({ analysis, tags, ...rest }: Props & { analysis?: Game; tags: Tags }) {
  const opening = analysis?.opening;
  const result = tags.Result && tags.Result !== "*" && formatResult(tags.Result);
  const facts = [playersOf(tags), result, known(tags, "Event"), dateOf(tags)].filter(Boolean);
  return (
    <section className="game-headline" aria-label="Opening">
      <div className="grow">
        <h2 aria-live="polite">
          {opening && <span className="eco">{opening.eco}</span>}{" "}
          {opening?.name ?? (analysis ? "No opening name" : "The starting position")}
        </h2>
        <p className="game-facts muted">
          {!analysis && <span>Play some moves to see what they are called.</span>}
          {opening && <Confidence value={opening.confidence} />}
          {opening && <Theory analysis={analysis} {...rest} />}
          {facts.length > 0 && <span className="one-line">{facts.join(" · ")}</span>}
        </p>
      </div>
      {!!analysis?.candidates.length && (
        <ol className="candidates bare-list small" aria-label="Likeliest labels">
          {analysis.candidates.map(({ eco, name, confidence }) => (
            <li key={eco + name} className="row" title={name}>
              <span className="muted">{eco}</span>
              <span className="grow one-line">{name}</span>
              <span className="muted">{formatShare(confidence)}</span>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

const formatShare = (share: number) => (share < 0.0005 ? "< 0.1%" : `${(share * 100).toFixed(1)}%`);

/** A name without the family that the one before it has already given. */
function afterFamily(opening: Opening, before: Opening | undefined) {
  return (before?.family === opening.family && opening.variation) || opening.name;
}

/** Each name that the game passed through, with the move that brought it. */
export function Trail({ analysis, numbering, ply, seek }: Props & { analysis: Game; ply: number }) {
  const { trail, moves } = analysis;
  const current = trail.findLast((opening) => opening.ply <= ply);
  const list = useInSight<HTMLOListElement>(current);
  return (
    <section className="trail card" aria-label="Trail of names">
      <h3>Trail of names</h3>
      <ol ref={list} className="bare-list">
        {trail.map((opening, index) => (
          <li key={opening.ply}>
            <button
              title={opening.name}
              aria-current={opening === current}
              onClick={() => seek(opening.ply)}
            >
              <span className="muted">
                {opening.ply ? numbering.move(moves, opening.ply - 1) : "Start"}
              </span>
              <span>{afterFamily(opening, trail[index - 1])}</span>
              <span className="muted small">{opening.eco}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Which other openings use a group of moves: the first few, or all of them once it is selected. */
export function SharedWith({ concept, whole }: { concept: Concept; whole: boolean }) {
  const names = concept.shared_with ?? [];
  if (!names.length) return null;
  const shown = whole ? names : names.slice(0, SHARED_IN_BRIEF);
  return (
    <p className="muted small">
      Also in {shown.join(" · ")}
      {shown.length < names.length && ` and ${names.length - shown.length} more`}
    </p>
  );
}
