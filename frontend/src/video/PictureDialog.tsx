import { useState } from "react";
import type { Concept } from "../api/types";
import { formatClock } from "../hierarchy/format";
import { Dialog, Picture } from "../ui";
import { useSettled } from "../ui/useSettled";
import "./PictureDialog.css";

const SUGGESTIONS = 6;
const tenths = (seconds: number) => Math.floor(seconds * 10) / 10;

interface Props {
  id: string;
  concept: Concept;
  length: number;
  /** Where the player is. */
  position: number;
  onChoose: (picture: Concept["picture"]) => void;
  onClose: () => void;
}

/** It opens on the frame that the player was moved to, or else on the concept's present picture. */
function firstShown({ concept, position }: Props) {
  const present = new URLSearchParams(concept.thumbnail?.split("?")[1]).get("at");
  return present !== null && Math.abs(position - concept.start) < 0.01 ? Number(present) : position;
}

/** Any frame of the video as a concept's picture, or none. */
export function PictureDialog(props: Props) {
  const { id, concept, length, onChoose, onClose } = props;
  const [second, setSecond] = useState(() => Number(firstShown(props).toFixed(3)));
  const frame = (at: number) => `/api/v1/analyses/${id}/thumbnail?at=${at}`;
  const large = useSettled(`${frame(second)}&width=1280`);
  const share = (concept.end - concept.start) / SUGGESTIONS;
  const suggested = Array.from({ length: SUGGESTIONS }, (_, index) =>
    tenths(concept.start + (index + 0.5) * share),
  );

  function choose(picture: Concept["picture"]) {
    onChoose(picture);
    onClose();
  }

  return (
    <Dialog wide title={`The picture for “${concept.caption}”`} onClose={onClose}>
      <img className="chosen-frame" src={large} alt={`The video at ${formatClock(second, true)}`} />
      <div className="suggested-frames">
        {[...new Set(suggested)].map((at) => (
          <button
            key={at}
            aria-label={`The frame at ${formatClock(at, true)}`}
            aria-pressed={at === second}
            onClick={() => setSecond(at)}
          >
            <Picture src={frame(at)} />
          </button>
        ))}
      </div>
      <div className="row">
        <input
          className="grow"
          type="range"
          aria-label="Any moment of the video"
          aria-valuetext={formatClock(second, true)}
          max={tenths(length)}
          step={0.1}
          value={second}
          onChange={(event) => setSecond(event.target.valueAsNumber)}
        />
        <time>{formatClock(second, true)}</time>
      </div>
      <div className="dialog-buttons wrap">
        {concept.picture != null && (
          <button className="button" onClick={() => choose(undefined)}>
            Let the model choose
          </button>
        )}
        {concept.picture !== "none" && (
          <button className="button" onClick={() => choose("none")}>
            No picture
          </button>
        )}
        <button className="button primary" onClick={() => choose(Math.min(second, length))}>
          Use this frame
        </button>
      </div>
    </Dialog>
  );
}
