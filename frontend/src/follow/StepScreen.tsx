import { Check, ChevronLeft, ChevronRight, ListChecks, Speech, TriangleAlert } from "lucide-react";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { AnalysisDetail } from "../api/types";
import { Banner, IconButton } from "../ui";
import { Clip } from "./Clip";
import { NeedLine } from "./Needs";
import { TimerTray } from "./timers/TimerTray";
import { stepAddress } from "./useProgress";
import { useReading } from "./useReading";
import { useTurning } from "./useTurning";
import { formatFactor, pictureAt, textOf, type Step, type Walkthrough } from "./walkthrough";
import { Words } from "./Words";
import "./step.css";

// A recipe's line is the step's whole text, and too long for a title's type.
const LONGEST_TITLE = 48;

interface Props {
  analysis: AnalysisDetail;
  shown: Walkthrough & { factor: number };
  /** From 1. */
  place: number;
  go: (step: number) => void;
  tools: ReactNode;
  notes: ReactNode;
}

function Uses({ shown, step }: { shown: Props["shown"]; step: Step }) {
  const { ingredients, steps, factor } = shown;
  const shared = (index: number) =>
    ingredients[index]?.unscaled === null &&
    steps.some((other) => other !== step && other.ingredients.includes(index));
  return (
    <section className="uses" aria-labelledby="uses">
      <h2 id="uses">In this step{factor !== 1 && ` · ${formatFactor(factor)}`}</h2>
      <ul className="bare-list">
        {step.ingredients.map((index) => (
          <li key={index}>
            <NeedLine need={ingredients[index]!} scaled={factor !== 1} />
            {shared(index) && <small className="aside">in all</small>}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** One step, in type that can be read from across a counter. */
export function StepScreen({ analysis, shown, place, go, tools, notes }: Props) {
  const { id, playback, has_picture: seen } = analysis;
  const { steps } = shown;
  const step = steps[place - 1]!;
  const { caption, actions, cautions, start, end, picture } = step;
  const title = textOf(caption);
  const reading = useReading(
    [title, ...cautions.map(textOf), ...actions.map(textOf)],
    shown.language,
  );
  const swiping = useTurning(
    (direction) => go(Math.min(place + direction, steps.length)),
    () => go(0),
  );
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
    if (document.activeElement === document.body) body.current?.focus();
  }, [place]);

  const words = (line: Step["caption"], name: string) => (
    <Words
      line={line}
      scaled={shown.factor !== 1}
      timers={{ key: `${id} ${place} ${name}`, step: title, address: stepAddress(id, place) }}
    />
  );

  return (
    <div className="step-screen">
      <header>
        <IconButton icon={ListChecks} label="Overview" onClick={() => go(0)} />
        <p className="grow" role="status">
          Step {place} <span className="muted">of {steps.length}</span>
        </p>
        <button
          className="button quiet"
          aria-label="Read aloud"
          aria-pressed={reading.on}
          onClick={reading.toggle}
        >
          <Speech /> <span className="spare">Read aloud</span>
        </button>
        {tools}
      </header>
      <progress aria-label="Steps" max={steps.length} value={place} />
      <div ref={body} className="step-body" tabIndex={0} {...swiping}>
        {playback && start !== null && end !== null && (
          <Clip
            {...{ analysis, start, end }}
            poster={seen && picture !== null ? pictureAt(id, picture) : undefined}
            hushed={reading.on}
          />
        )}
        <h1 dir="auto" data-long={title.length > LONGEST_TITLE}>
          {words(caption, "")}
        </h1>
        <div className="step-words stack" lang={shown.language ?? undefined}>
          {reading.failed && (
            <Banner tone="caution">This browser has no voice of its own for this.</Banner>
          )}
          {start === null && <p className="muted">The video does not show this step.</p>}
          {!step.named && !actions.length && <p className="muted">Nothing is said here: watch.</p>}
          {cautions.map((caution, index) => (
            <p key={index} className="step-caution" role="note" aria-label="Caution">
              <TriangleAlert />
              <span dir="auto">{words(caution, `caution ${index}`)}</span>
            </p>
          ))}
          {actions.length > 0 && (
            <ol className="step-actions bare-list" aria-label="Actions">
              {actions.map((action, index) => (
                <li key={index} dir="auto">
                  {words(action, `action ${index}`)}
                </li>
              ))}
            </ol>
          )}
        </div>
        {step.ingredients.length > 0 && <Uses {...{ shown, step }} />}
        {notes}
      </div>
      <footer className="follow-footer">
        <TimerTray />
        <div className="row">
          <button className="button big" data-repeats onClick={() => go(place - 1)}>
            <ChevronLeft /> Back
          </button>
          {place < steps.length ? (
            <button className="button primary big grow" data-repeats onClick={() => go(place + 1)}>
              Next <ChevronRight />
            </button>
          ) : (
            <button className="button primary big grow" onClick={() => go(place + 1)}>
              <Check /> Done
            </button>
          )}
        </div>
      </footer>
    </div>
  );
}
