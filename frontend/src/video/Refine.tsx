import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { Link, useLocation } from "wouter";
import { JobStatus } from "../analysis/JobStatus";
import { api, unwrap } from "../api/client";
import { byId, useAnalysis } from "../api/queries";
import type { AnalysisDetail, Schemas } from "../api/types";
import type { Playhead } from "../hierarchy/playhead";
import { Failure } from "../ui";

/** Versions made here by trying a setting. The next try replaces one that was left as it came. */
const tries = new Map<string, { origin: string; title: string }>();

/** Delete a try, unless it has been edited or renamed since, perhaps in another tab. */
async function discard(id: string) {
  const now = await unwrap(api.GET("/api/v1/analyses/{id}", byId(id)));
  const kept = now.revision > 0 || now.title !== tries.get(id)?.title;
  if (!kept) await api.DELETE("/api/v1/analyses/{id}", byId(id));
}

/**
 * Analyse again with other options, and go to the new version when it is done. The server leaves
 * the old one as it is, with its edits.
 */
export function useRefinement(analysis: AnalysisDetail, playhead: Playhead, touched: boolean) {
  const [, navigate] = useLocation();
  const request = useMutation({
    mutationFn: (body: Schemas["AnalysisOptions"]) =>
      unwrap(api.POST("/api/v1/analyses/{id}/reanalyze", { ...byId(analysis.id), body })),
  });
  const { data: next } = useAnalysis(request.data?.id);

  const arrive = useEffectEvent((id: string) => {
    const replace = tries.has(analysis.id) && !touched;
    const origin = (replace && tries.get(analysis.id)?.origin) || analysis.id;
    tries.set(id, { origin, title: next!.title });
    const params = new URLSearchParams({ view: "refine", t: playhead.get().toFixed(2) });
    navigate(`/analyses/${id}?${params}`, { replace });
    if (replace) void discard(analysis.id).catch(() => {});
  });
  const doneId = next?.status === "done" ? next.id : undefined;
  useEffect(() => {
    if (doneId) arrive(doneId);
  }, [doneId]);

  const stopped = next?.status === "failed" || next?.status === "cancelled";
  const busy = request.isPending || (request.isSuccess && !stopped);
  return { start: request.mutate, error: request.error, next, busy };
}

// The slider moves in halves of a doubling, from a quarter to four times the usual detail.
const notchOf = (detail: number) => Math.round(2 * Math.log2(detail));
const detailOf = (notch: number) => Number((2 ** (notch / 2)).toFixed(2));
const SETTLE_MS = 450;

interface Props {
  analysis: AnalysisDetail;
  unmatched: string[];
  refinement: ReturnType<typeof useRefinement>;
}

export function Refine({ analysis, unmatched, refinement }: Props) {
  const { start, error, next, busy } = refinement;
  const { detail, commentary } = analysis.options;
  const [notch, setNotch] = useState(notchOf(detail ?? 1));
  const origin = tries.get(analysis.id)?.origin ?? analysis.reanalysis_of;
  const [held, setHeld] = useState(false);
  const [recipe, setRecipe] = useState(commentary ?? "");

  const settled = useEffectEvent(() => {
    if (notch !== notchOf(detail ?? 1) && !busy) start({ detail: detailOf(notch) });
  });
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => settled(), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [notch, held]);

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
          // The page is drawn anew for each version, and the keyboard should keep its place.
          autoFocus={tries.has(analysis.id)}
          aria-valuetext={`${detailOf(notch)} times the usual`}
          onChange={(event) => busy || setNotch(event.target.valueAsNumber)}
          onPointerDown={() => setHeld(true)}
          onPointerUp={() => setHeld(false)}
          onPointerCancel={() => setHeld(false)}
        />
        <div className="row muted small">
          <span className="grow">Fewer, longer steps</span>
          <span>More, shorter steps</span>
        </div>
      </div>
      <form
        className="field"
        onSubmit={(event) => {
          event.preventDefault();
          start({ commentary: recipe.trim() || null });
        }}
      >
        <label htmlFor="recipe">
          <h2>Recipe</h2>
        </label>
        <textarea
          id="recipe"
          rows={7}
          placeholder="Paste the recipe, one step a line. Each line is found in the video and becomes its caption."
          value={recipe}
          onChange={(event) => setRecipe(event.target.value)}
        />
        <button className="button" disabled={busy || recipe.trim() === (commentary ?? "").trim()}>
          {commentary && !recipe.trim() ? "Remove the recipe" : "Align to the video"}
        </button>
      </form>
      {error && <Failure error={error} />}
      {next && next.status !== "done" && <JobStatus analysis={next} />}
      {unmatched.length > 0 && (
        <div className="field">
          <h2>Not found in the video</h2>
          <ul className="muted">
            {unmatched.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </div>
      )}
      <p className="muted small">
        The video is not decoded again. The result is a new version in your library, which your next
        try replaces unless you edit it. The version you began with stays as it is.{" "}
        {origin && <Link href={`/analyses/${origin}`}>Go back to that one</Link>}
      </p>
    </div>
  );
}
