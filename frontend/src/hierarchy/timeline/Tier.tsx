import { memo } from "react";
import { formatSpan } from "../format";
import { hueOf, usePlaying, type ViewProps } from "../views";
import { blocksIn, placeOf, type Viewport } from "./layout";

const LABEL_PX = 22;
const HANDLE_PX = 20;

interface Props extends ViewProps, Viewport {
  tier: "high" | "low";
  /** Whether blocks have handles on their edges. The timeline follows the drag. */
  editable: boolean;
}

export const Tier = memo(function Tier({ tier, editable, start, end, scale, ...view }: Props) {
  const playing = usePlaying(view);
  const blocks = blocksIn(view.concepts, tier, { start, end, scale });
  return blocks.map((block) => {
    const { concept, high, crowded } = block;
    const place = placeOf(block, scale);
    return (
      <div key={concept.id} className={`block ${tier} tinted`} style={{ ...hueOf(high), ...place }}>
        <button
          // The outline gives the keyboard the same concepts in one tab stop.
          tabIndex={-1}
          aria-label={`${concept.caption}, ${formatSpan(concept, view.unit)}`}
          aria-pressed={concept.id === view.selected}
          aria-current={concept === playing.step || concept === playing.action}
          onClick={() => view.onSelect(concept)}
        >
          {place.width > LABEL_PX && (
            <span>
              {tier === "high" && <b>{high + 1} </b>}
              {place.width > 2 * LABEL_PX && <bdi>{concept.caption}</bdi>}
            </span>
          )}
        </button>
        {editable && !crowded && place.width > HANDLE_PX && (
          <>
            <i data-concept={concept.id} data-edge="start" />
            <i data-concept={concept.id} data-edge="end" />
          </>
        )}
      </div>
    );
  });
});
