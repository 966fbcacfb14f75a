import { useMutation, useQuery } from "@tanstack/react-query";
import { GraduationCap, Rows3 } from "lucide-react";
import { Link, useLocation } from "wouter";
import { StageBar } from "../jobs/JobStatus";
import { api, unwrap } from "../api/client";
import { byId, isWorking } from "../api/queries";
import type { AnalysisEntry, Schemas } from "../api/types";
import { comparisonOf, MOST_COMPARED } from "../compare/address";
import { count, formatSpan } from "../hierarchy/format";
import { addressOf } from "../search/hits";
import { Banner, Confidence, Failure, Loading, Picture, useTitle } from "../ui";
import { DeleteTeaching } from "./DeleteTeaching";
import { lessonsOf, POLL_MS, useTeach } from "./teaching";
import "../search/search.css";
import "./library.css";

const STAGES: Record<string, string> = {
  learning: "Learning your steps",
  looking: "Looking for videos like these",
  labelling: "Labelling the others",
};

function Labelled({ analysis, job, least_sure: step }: Schemas["LabelledVideo"]) {
  const done = !job || job.status === "done";
  const unfinished =
    job?.error?.message ?? (job && isWorking(job) ? "Waiting to be labelled" : "Not labelled");
  return (
    <li>
      <Link className="hit" href={done && step ? addressOf(step) : `/analyses/${analysis.id}`}>
        <Picture src={(done && step?.thumbnail) || analysis.thumbnail} />
        <span className="grow">
          <b className="two-lines">{analysis.title}</b>
          {done && step && (
            <span className="muted two-lines">
              Check first: {step.caption}, {formatSpan(step, "second")}
            </span>
          )}
          <span className="facts">
            {done ? <Confidence value={analysis.confidence ?? 0} /> : unfinished}
            {analysis.edited && <span>Edited</span>}
          </span>
        </span>
      </Link>
    </li>
  );
}

function Unlike({ analysis, checkpoint }: { analysis: AnalysisEntry; checkpoint: string | null }) {
  const [, navigate] = useLocation();
  const label = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST("/api/v1/analyses/{id}/refine", { ...byId(analysis.id), body: { checkpoint } }),
      ),
    onSuccess: () => navigate(`/analyses/${analysis.id}`),
  });
  return (
    <li className="row wrap">
      <Link className="grow one-line" href={`/analyses/${analysis.id}`}>
        {analysis.title}
      </Link>
      <button className="button quiet" disabled={label.isPending} onClick={() => label.mutate()}>
        Try it anyway<span className="visually-hidden">: {analysis.title}</span>
      </button>
      {label.error && <Failure error={label.error} />}
    </li>
  );
}

/** A teaching's progress, and then what it labelled, in the order in which to check it. */
export function TeachingPage({ id }: { id: string }) {
  useTitle("Labelling");
  const { data, error, refetch } = useQuery({
    queryKey: ["teaching", id],
    queryFn: () => unwrap(api.GET("/api/v1/teachings/{id}", byId(id))),
    refetchInterval: ({ state }) => !!state.data && isWorking(state.data) && POLL_MS,
  });
  const cancel = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/teachings/{id}/cancel", byId(id))),
    onSuccess: () => refetch(),
  });
  const teach = useTeach();
  const [, navigate] = useLocation();
  if (!data) return error ? <Failure error={error} retry={refetch} /> : <Loading />;

  const { lessons, labelled, unlike, names, progress, status } = data;
  const videos = labelled.map(({ analysis }) => analysis);
  const corrected = labelled.flatMap(({ analysis, corrected }) => (corrected ? analysis : []));
  const failure = error ?? data.error ?? cancel.error ?? teach.error;
  return (
    <div className="narrow-page search-page">
      <div className="page-heading">
        <h1>Label the others like these</h1>
        <p className="muted">
          {names.length ? `${count(names.length, "step")} learned` : "Learning"} from{" "}
          {lessonsOf(data)}. Your own corrections stay as they are, and each video keeps its earlier
          tree under Versions.
        </p>
      </div>
      {failure && <Failure error={failure} />}
      {status === "cancelled" && <Banner tone="plain">This was cancelled.</Banner>}
      {status === "done" && !labelled.length && (
        <Banner tone="plain">No other video in your library looks like these.</Banner>
      )}
      {isWorking(data) ? (
        <div className="row">
          <StageBar
            stage={progress ? (STAGES[progress.stage] ?? progress.stage) : "Waiting its turn"}
            fraction={progress?.fraction ?? 0}
          />
          <button className="button" onClick={() => cancel.mutate()}>
            Cancel
          </button>
        </div>
      ) : (
        <div className="row wrap">
          {videos.length > 0 && (
            <Link
              className="button primary"
              href={comparisonOf([...lessons, ...videos].slice(0, MOST_COMPARED))}
            >
              <Rows3 /> Compare them
            </Link>
          )}
          <button
            className="button"
            disabled={teach.isPending || !(lessons.length + corrected.length)}
            onClick={() => teach.mutate([...lessons, ...corrected])}
          >
            <GraduationCap /> Teach again
            {corrected.length > 0 && `, with ${corrected.length} more that you corrected`}
          </button>
          <span className="grow" />
          <Link href="/teachings">All teachings</Link>
          <DeleteTeaching
            id={id}
            label="Delete this teaching"
            onDeleted={() => navigate("/teachings", { replace: true })}
          />
        </div>
      )}
      {labelled.length > 0 && (
        <section className="stack" aria-labelledby="review">
          <h2 id="review">To review, the least sure first</h2>
          <ol className="hits bare-list">
            {labelled.map((video) => (
              <Labelled key={video.analysis.id} {...video} />
            ))}
          </ol>
        </section>
      )}
      {unlike.length > 0 && (
        <details className="unlike">
          <summary>{count(unlike.length, "video")} left alone, as showing something else</summary>
          <ul className="bare-list">
            {unlike.map((analysis) => (
              <Unlike key={analysis.id} analysis={analysis} checkpoint={data.checkpoint} />
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
