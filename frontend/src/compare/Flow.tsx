import { count } from "../hierarchy/format";
import { stagesOf } from "./stages";
import { hueOf, type Play, type Recording } from "./steps";
import "./Flow.css";

const MOST_BRANCHES = 4;

interface Props {
  steps: string[];
  recordings: Recording[];
  onPlay: Play;
}

/** The usual order of a task's steps, with its branches. */
export function Flow({ steps, recordings, onPlay }: Props) {
  const stages = stagesOf(recordings);
  if (!stages.some((stage) => "step" in stage)) {
    return <p className="muted">No step is in most of these, so they have no usual order.</p>;
  }

  function node(step: number, among: Recording[]) {
    const doers = among.filter((recording) => recording.steps[step]!.times);
    const first = doers[0]!.timeline.find((stretch) => stretch.step === step)!;
    return (
      <button
        key={step}
        className="flow-step tinted"
        style={hueOf(step)}
        title={steps[step]}
        onClick={() => onPlay(doers[0]!, first)}
      >
        <span className="number">{step + 1}</span>
        <span>
          <span className="two-lines">{steps[step]}</span>
          {doers.length < among.length && (
            <small>
              {doers.length} of {among.length}
            </small>
          )}
        </span>
      </button>
    );
  }

  return (
    <section className="card padded stack" aria-labelledby="flow-heading">
      <h2 id="flow-heading">The usual order</h2>
      <ol className="flow bare-list">
        {stages.map((stage, index) => (
          <li key={index}>
            {"step" in stage ? (
              node(stage.step, recordings)
            ) : (
              <ul className="fork bare-list" aria-label="Branches">
                {stage.branches.slice(0, MOST_BRANCHES).map(({ steps: own, takers }) => (
                  <li key={own.join()}>
                    <small className="one-line" title={takers.map(({ title }) => title).join("\n")}>
                      {takers.length > 1 ? count(takers.length, "video") : takers[0]!.title}
                    </small>
                    <div className="way">
                      {own.map((step) => node(step, takers))}
                      {!own.length && <small className="straight">straight on</small>}
                    </div>
                  </li>
                ))}
                {stage.branches.length > MOST_BRANCHES && (
                  <li>
                    <small>and {count(stage.branches.length - MOST_BRANCHES, "other way")}</small>
                  </li>
                )}
              </ul>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
