import { count } from "../../hierarchy/format";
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

interface Props {
  numbering: Numbering;
  seek: (ply: number) => void;
}

function Theory({ analysis, numbering, seek }: Props & { analysis: Game }) {
  const { left_theory: index, moves } = analysis;
  if (index === null) return <span>Still on a named line</span>;
  return (
    <span>
      Left the named lines with{" "}
      <button className="as-link" onClick={() => seek(index + 1)}>
        {numbering.move(moves, index)}
      </button>
    </span>
  );
}

interface HeadlineProps extends Props {
  analysis: Game | undefined;
  tags: Tags;
  result: string | null | undefined;
  /** Whether moves have been played, whose analysis may still be on its way. */
  started: boolean;
  ply: number;
}

/** The name of the position on the board, who played it, and the three likeliest labels. */
export function Headline({ analysis, tags, result, started, ply, ...rest }: HeadlineProps) {
  const last = analysis?.opening;
  const opening =
    last && last.ply <= ply ? last : analysis?.trail.findLast((each) => each.ply <= ply);
  const score = result ?? (tags.Result !== "*" && known(tags, "Result"));
  const facts = [
    playersOf(tags),
    score && formatResult(score),
    known(tags, "Event"),
    dateOf(tags),
  ].filter(Boolean);
  return (
    <section className="game-headline" aria-label="Opening">
      <div className="grow">
        <h2 aria-live="polite">
          {opening && <span className="eco">{opening.eco}</span>}{" "}
          {opening?.name ??
            (started && !analysis
              ? "Naming the opening…"
              : ply || (analysis && !last)
                ? "No opening name"
                : "The starting position")}
        </h2>
        <p className="game-facts muted">
          {!analysis && !started && <span>Play some moves to see what they are called.</span>}
          {opening && <Confidence value={opening.confidence} calibrated />}
          {last && <Theory analysis={analysis} {...rest} />}
          {analysis?.nearest && (
            <span title={`${count(analysis.nearest.differences, "piece")} placed differently`}>
              Ends nearest to {analysis.nearest.name}
            </span>
          )}
          {facts.length > 0 && <span className="one-line">{facts.join(" · ")}</span>}
        </p>
      </div>
      {!!analysis?.candidates.length && (
        <div className="candidates small">
          <h3>Likeliest labels</h3>{" "}
          <ol className="bare-list" aria-label="Likeliest labels">
            {analysis.candidates.map(({ eco, name, confidence }) => (
              <li key={eco + name} className="row" title={name}>
                <span className="muted">{eco}</span>
                <span className="grow one-line">{name}</span>
                <span className="muted">{formatShare(confidence)}</span>
              </li>
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}

function formatShare(share: number) {
  if (share > 0.999) return "> 99.9%";
  return share < 0.001 ? "< 0.1%" : `${(share * 100).toFixed(1)}%`;
}

/** A name without the family that the one before it has already given. */
function afterFamily(opening: Opening, before: Opening | undefined) {
  return (before?.family === opening.family && opening.variation) || opening.name;
}

/** Each name that the game passed through, with the move that brought it. */
export function Trail({ analysis, numbering, ply, seek }: Props & { analysis: Game; ply: number }) {
  const { moves } = analysis;
  const trail = analysis.trail.filter(
    ({ eco, name }, index, all) => eco !== all[index - 1]?.eco || name !== all[index - 1]?.name,
  );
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
