import { useMutation } from "@tanstack/react-query";
import { use, useEffect, useEffectEvent, useState } from "react";
import { JobStatus } from "../jobs/JobStatus";
import { api, unwrap } from "../api/client";
import { byId, refresh, useAnalysis } from "../api/queries";
import type { AnalysisDetail, Schemas } from "../api/types";
import { isChapter } from "../hierarchy/format";
import { WrittenSteps } from "../hierarchy/writtenSteps";
import { RecipePreview } from "../recipe/RecipePreview";
import { setDraft, useDraft } from "../shell/drafts";
import { Failure } from "../ui";
import { useRevisions } from "./Revisions";

/** Ask for a new version of the analysis with other options, and follow the job that makes it. */
export function useRefinement({ id, refinement, options }: AnalysisDetail) {
  const request = useMutation({
    mutationFn: (body: Schemas["AnalysisOptions"]) =>
      unwrap(api.POST("/api/v1/analyses/{id}/refine", { ...byId(id), body })),
    onSuccess: refresh,
  });
  // The analysis names its job only while that works, and a failure must stay on show.
  const [lastJob, setLastJob] = useState<string>();
  if (refinement && refinement !== lastJob) setLastJob(refinement);
  const { data: job } = useAnalysis(refinement ?? request.data?.id ?? lastJob);
  const done = job?.status === "done";
  useEffect(() => {
    if (done) void refresh();
  }, [done]);

  const busy = request.isPending || refinement !== null;
  const wanted = busy ? (job?.options.detail ?? request.variables?.detail) : undefined;
  return {
    start: request.mutate,
    error: request.error,
    job,
    busy,
    detail: wanted ?? options.detail,
  };
}

// The slider moves in halves of a doubling, from a quarter to four times the usual detail.
const notchOf = (detail: number) => Math.round(2 * Math.log2(detail));
const detailOf = (notch: number) => Number((2 ** (notch / 2)).toFixed(2));
const SETTLE_MS = 450;

const notUsed = ({ code }: { code: string }) => code === "commentary_not_found";

interface Props {
  analysis: AnalysisDetail;
  unmatched: string[];
  refinement: ReturnType<typeof useRefinement>;
  onVersions: () => void;
}

export function Refine({ analysis, unmatched, refinement, onVersions }: Props) {
  const { start, error, job, busy, detail } = refinement;
  const { commentary, spans, steps } = analysis.options;
  const [moved, setMoved] = useState<number | null>(null);
  const notch = moved ?? notchOf(detail ?? 1);
  const [held, setHeld] = useState(false);

  const draftName = `recipe ${analysis.id}`;
  const recipe = useDraft(draftName) ?? commentary ?? "";
  const aligned = recipe.trim() === (commentary ?? "").trim();
  const dropAlignedDraft = useEffectEvent(() => aligned && setDraft(draftName, null));
  useEffect(() => void dropAlignedDraft(), [commentary]);

  const { result } = analysis;
  const byChapters = result?.kind === "video" && result.concepts.some(isChapter);
  const byRecipe = commentary && !result?.warnings.some(notUsed);
  const stepsAreGiven = byRecipe || byChapters || spans?.length || steps;
  const parts = stepsAreGiven ? "actions" : "steps";

  const written = use(WrittenSteps);
  const latest = useRevisions(analysis.id, analysis.revision).data?.items[0];
  const outcome = !busy && moved === null && latest?.refined && latest.summary;

  const settled = useEffectEvent(() => {
    if (moved === null || moved === notchOf(detail ?? 1)) setMoved(null);
    else start({ detail: detailOf(moved) }, { onSettled: () => setMoved(null) });
  });
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => settled(), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [moved, held]);

  return (
    <div className="refine panel-scroll stack">
      <div className="field">
        <label className="row" htmlFor="detail">
          <h2 className="grow">Level of detail</h2>
          <span className="chip">{detailOf(notch)}×</span>
        </label>
        <input
          id="detail"
          type="range"
          min={-4}
          max={4}
          value={notch}
          aria-valuetext={`${detailOf(notch)} times the usual`}
          onChange={(event) => busy || setMoved(event.target.valueAsNumber)}
          onPointerDown={() => setHeld(true)}
          onPointerUp={() => setHeld(false)}
          onPointerCancel={() => setHeld(false)}
        />
        <div className="row muted small">
          <span className="grow">Fewer, longer {parts}</span>
          <span>More, shorter {parts}</span>
        </div>
        {(byRecipe || byChapters) && (
          <p className="muted small">
            The steps are set by the {byChapters ? "chapters" : written}.
          </p>
        )}
        <div role="status">{outcome && <p className="refine-outcome">{outcome}.</p>}</div>
      </div>
      {!byRecipe && !spans?.length && (
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            start({ steps: Number(new FormData(event.currentTarget).get("steps")) || null });
          }}
        >
          <label className="grow" htmlFor="steps">
            <h2>Number of steps</h2>
          </label>
          <input
            key={steps}
            id="steps"
            name="steps"
            type="number"
            min={1}
            max={200}
            placeholder="Any"
            defaultValue={steps ?? ""}
          />
          <button className="button" disabled={busy}>
            Find them
          </button>
        </form>
      )}
      <form
        className="field"
        onSubmit={(event) => {
          event.preventDefault();
          start({ commentary: recipe.trim() || null });
        }}
      >
        <label htmlFor="recipe">
          <h2>{written === "recipe" ? "Recipe" : "Written steps"}</h2>
        </label>
        <textarea
          id="recipe"
          rows={7}
          placeholder={`Paste the ${written} as found. Each step is looked for in the video, and becomes its caption. Or paste your own chapters, such as “0:00 Intro”.`}
          value={recipe}
          onChange={(event) => setDraft(draftName, event.target.value)}
        />
        {!aligned && (
          <RecipePreview
            length={result?.kind === "video" ? result.length : undefined}
            text={recipe}
            onChange={(text) => setDraft(draftName, text)}
          />
        )}
        <button className="button" disabled={busy || aligned}>
          {commentary && !recipe.trim() ? `Remove the ${written}` : "Align to the video"}
        </button>
      </form>
      {error && <Failure error={error} />}
      {job && job.status !== "done" && <JobStatus analysis={job} />}
      {unmatched.length > 0 && (
        <div className="field">
          <h2>
            {analysis.edited ? "Lines without a step of their own" : "Not found in the video"}
          </h2>
          <ul className="muted">
            {unmatched.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </div>
      )}
      <div className="row">
        <p className="grow muted small">
          Each try is a new version. What you wrote, moved or deleted stays, and the model fills in
          the rest.
        </p>
        <button className="button" onClick={onVersions}>
          Versions
        </button>
      </div>
    </div>
  );
}
