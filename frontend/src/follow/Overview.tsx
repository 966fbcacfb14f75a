import { ChevronRight, ListTree, Play } from "lucide-react";
import type { ReactNode } from "react";
import { count, formatClock } from "../hierarchy/format";
import { Empty } from "../ui";
import { Needs } from "./Needs";
import { TimerTray } from "./timers/TimerTray";
import type { Choices } from "./useProgress";
import { formatDuration, formatYield, pictureAt, type Walkthrough } from "./walkthrough";
import { Words } from "./Words";
import "./overview.css";

const TIMES = { prep: "Prep", cook: "Cook", total: "Total" } as const;

interface Props {
  id: string;
  shown: Walkthrough & { factor: number };
  /** The video's, where it has a picture. */
  length: number | null;
  choices: Choices;
  choose: (changes: Partial<Choices>) => void;
  go: (step: number) => void;
  tools: ReactNode;
  notes: ReactNode;
}

/** What it is and what it takes, before the first step. */
export function Overview({ id, shown, length, choices, choose, go, tools, notes }: Props) {
  const { title, picture, makes, times, steps } = shown;
  const last = Math.min(choices.last, steps.length);
  const facts = [
    makes && formatYield(makes),
    ...Object.entries(TIMES).map(([key, name]) => {
      const seconds = times?.[key as keyof typeof TIMES];
      return seconds && `${name} ${formatDuration(seconds)}`;
    }),
    count(steps.length, "step"),
    length && `${formatClock(length)} video`,
  ].filter(Boolean);

  return (
    <>
      <div className="overview">
        <header className="cover">
          {length && picture !== null && <img src={pictureAt(id, picture)} alt="" />}
          <div className="stack">
            <h1 dir="auto">{title}</h1>
            <ul className="bare-list row wrap muted">
              {facts.map((fact) => (
                <li key={fact}>{fact}</li>
              ))}
            </ul>
            <div className="row wrap">{tools}</div>
          </div>
        </header>
        {shown.ingredients.length > 0 && <Needs {...{ shown, choices, choose }} />}
        <section className="step-list" aria-labelledby="steps">
          <h2 id="steps">Steps</h2>
          {!steps.length && <Empty icon={ListTree} title="No step was found" />}
          <ol className="bare-list" aria-labelledby="steps">
            {steps.map((step, index) => (
              <li key={index}>
                <button onClick={() => go(index + 1)}>
                  <span className="step-number">{index + 1}</span>
                  <span className="grow" dir="auto">
                    <Words line={step.caption} />
                  </span>
                  {length && step.picture !== null && (
                    <img src={pictureAt(id, step.picture, 160)} alt="" loading="lazy" />
                  )}
                  <ChevronRight className="muted" />
                </button>
              </li>
            ))}
          </ol>
          {notes}
        </section>
      </div>
      <footer className="follow-footer">
        <TimerTray />
        <button
          className="button primary big"
          disabled={!steps.length}
          onClick={() => go(last || 1)}
        >
          <Play /> {last ? `Continue with step ${last}` : "Start"}
        </button>
      </footer>
    </>
  );
}
