import { isWorking } from "../api/queries";
import type { AnalysisEntry } from "../api/types";
import { Failure } from "../ui";
import { useActions } from "./useActions";
import "./jobs.css";

const STAGES: Record<string, string> = {
  link: "Fetching the video",
  download: "Downloading a model (first use only)",
  frames: "Watching",
  speech: "Listening",
  screen: "Reading the screen",
  tree: "Finding the steps",
  games: "Reading the games",
};

/** A stage's name, and a bar of how much of it is done. */
export function StageBar({ stage, fraction }: { stage: string; fraction: number }) {
  const label = STAGES[stage] ?? stage.charAt(0).toUpperCase() + stage.slice(1);
  return (
    <div className="stage-bar grow">
      <div className="row small muted">
        <span className="grow one-line" role="status">
          {label}
        </span>
        {fraction > 0 && <span>{Math.floor(fraction * 100)}%</span>}
      </div>
      <progress value={fraction || undefined} aria-label={label} />
    </div>
  );
}

/** An analysis that is not done: its progress or what went wrong, and cancel or retry. */
export function JobStatus({ analysis }: { analysis: AnalysisEntry }) {
  const { status, progress, error } = analysis;
  const actions = useActions(analysis.id);
  const working = isWorking(analysis);
  const waiting = { stage: status === "queued" ? "Waiting its turn" : "Starting", fraction: 0 };

  return (
    <div className="job-status stack">
      <div className="row wrap">
        {working ? (
          <StageBar {...(progress ?? waiting)} />
        ) : (
          <p className={status === "failed" ? "job-end failed" : "job-end muted"} role="status">
            {status === "failed" ? (error?.message ?? "The analysis failed.") : "Cancelled"}
          </p>
        )}
        <button
          className="button"
          disabled={actions.isPending}
          onClick={working ? actions.cancel : actions.retry}
        >
          {working ? "Cancel" : "Retry"}
        </button>
      </div>
      {actions.error && <Failure error={actions.error} />}
    </div>
  );
}
