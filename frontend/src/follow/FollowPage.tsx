import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { AnalysisDetail } from "../api/types";
import { Failure, Loading } from "../ui";
import { Overview } from "./Overview";
import { StepScreen } from "./StepScreen";
import { useIsUpright } from "./useIsUpright";
import { useChoices, usePlace } from "./useProgress";
import { useWakeLock } from "./useWakeLock";
import { pictureAt, useWalkthrough } from "./walkthrough";
import "./follow.css";

interface Props {
  analysis: AnalysisDetail;
  /** Told the second at which the open step starts. */
  onEdit: (second?: number | null) => void;
  /** Further buttons for the overview. */
  tools: ReactNode;
}

/** A finished video, for someone who wants to do what it shows. */
export function FollowPage({ analysis, onEdit, tools }: Props) {
  const { id, has_picture: seen } = analysis;
  const [choices, choose] = useChoices(id);
  const { data: shown, error, refetch } = useWalkthrough(analysis, choices);
  const [place, go] = usePlace(id, shown?.steps.length ?? 0, choose);
  const upright = useIsUpright(seen ? pictureAt(id, 0, 32) : null);
  const maySleep = useWakeLock(true);
  const edit = (
    <button className="button" onClick={() => onEdit(shown?.steps[place - 1]?.start)}>
      <Pencil /> Edit
    </button>
  );

  if (!shown) {
    if (!error) return <Loading />;
    return (
      <div className="stack">
        <Failure error={error} retry={refetch} />
        <div className="row">{edit}</div>
      </div>
    );
  }

  const notes = maySleep && (
    <p className="muted small">
      This browser will not keep the screen on{isSecureContext ? "" : " without HTTPS"}. A timer
      cannot ring while it is off.
    </p>
  );
  return (
    <div className="follow" data-upright={upright}>
      {place ? (
        <StepScreen {...{ analysis, shown, place, go, notes }} tools={edit} />
      ) : (
        <Overview
          {...{ id, shown, choices, choose, go, notes }}
          length={seen ? analysis.length : null}
          tools={
            <>
              {edit}
              {tools}
            </>
          }
        />
      )}
    </div>
  );
}
