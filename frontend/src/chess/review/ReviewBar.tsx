import { Cpu } from "lucide-react";
import type { ReactNode } from "react";
import { isWorking } from "../../api/queries";
import { count } from "../../hierarchy/format";
import type { Reviewing } from "./useReview";
import "./review.css";

interface Props {
  reviewing: Reviewing;
  /** The button's label. */
  action: string;
  /** What a review would bring. */
  children: ReactNode;
}

/** Starts a review, shows how far it is, and stops it. */
export function ReviewBar({ reviewing, action, children }: Props) {
  const { review, noEngine, start, stop } = reviewing;
  if (noEngine === undefined) return null;
  const working = review && isWorking(review) ? review : undefined;
  const ended = review?.status === "done" || review?.status === "cancelled";
  const fault = start.error ?? stop.error ?? review?.error;
  const done =
    !!review?.moves &&
    `${review.judged.toLocaleString("en")} of ${count(review.moves, "move")} reviewed.`;
  return (
    <div className="review-bar row wrap" role="group" aria-label="Engine">
      <div className="grow small">
        {working ? (
          <>
            <p>{done || "Waiting for the engine…"}</p>
            <progress
              aria-label="Review"
              value={working.moves ? working.judged / working.moves : undefined}
            />
          </>
        ) : (
          <p className="muted">
            {(ended && done) || children} {noEngine && <b>{noEngine}</b>}
          </p>
        )}
        {fault && (
          <p className="refused" role="alert">
            {fault.message}
          </p>
        )}
      </div>
      {!noEngine && (
        <button
          className="button"
          onClick={() => (working ? stop.mutate(working.id) : start.mutate())}
        >
          <Cpu /> {working ? "Stop" : review?.status === "cancelled" ? "Go on" : action}
        </button>
      )}
    </div>
  );
}
