import type { Concept } from "../api/types";
import { CautionLines } from "./cautions/Cautions";
import { Picture } from "../ui";
import { count, formatSpan } from "./format";
import { Provenance } from "./Provenance";
import { numberOf, type Place } from "./tree";
import type { usePlaying, ViewProps } from "./views";
import "./DiagramNode.css";

interface Props extends Pick<Place, "high" | "low"> {
  concept: Concept;
  view: ViewProps;
  playing: ReturnType<typeof usePlaying>;
}

/** A concept as a card with its key frame: above the caption for a step, beside it for an action. */
export function DiagramNode({ concept, high, low, view, playing }: Props) {
  return (
    <button
      className={low === null ? "diagram-node high" : "diagram-node low"}
      title={concept.caption}
      aria-pressed={concept.id === view.selected}
      aria-current={concept === playing.step || concept === playing.action}
      onClick={() => view.onSelect(concept)}
    >
      {concept.thumbnail && <Picture src={concept.thumbnail} />}
      <span className="diagram-text">
        <span className="two-lines">
          <b>{numberOf({ high, low })}</b> <bdi>{concept.caption}</bdi>
        </span>
        <span className="facts">
          <time>{formatSpan(concept, view.unit)}</time>
          <Provenance concept={concept} />
        </span>
        <CautionLines step={concept} />
      </span>
    </button>
  );
}

/** The whole video or game. */
export function RootNode({ title, view: { concepts, unit } }: { title: string; view: ViewProps }) {
  const actions = concepts.reduce((sum, step) => sum + step.children.length, 0);
  const [high, low] = unit === "second" ? ["step", "action"] : ["part", "group"];
  return (
    <p className="root-node">
      <b className="one-line">{title}</b>
      <span className="small">
        {count(concepts.length, high)}, {count(actions, low)}
      </span>
    </p>
  );
}
