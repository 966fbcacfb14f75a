import { memo } from "react";
import { formatSpan } from "../format";
import { hueOf, HUES, usePlaying, type ViewProps } from "../views";
import { blocksIn, placeOf, type Block, type Viewport } from "./layout";

const LABEL_PX = 22;
const HANDLE_PX = 20;

interface Props extends ViewProps, Viewport {
  tier: "high" | "low";
  /** Whether blocks have handles on their edges. The timeline follows the drag. */
  editable: boolean;
}

/** One path for each colour. A press on them scrubs, and the selection follows the playhead. */
function Slivers(props: Viewport & { tier: string; slivers: Block[] }) {
  const { tier, slivers, ...viewport } = props;
  const area = placeOf(viewport, viewport.scale);
  const paths = HUES.map(() => "");
  for (const { concept, high } of slivers) {
    const { left, width } = placeOf(concept, viewport.scale);
    const gap = Math.min(2, width / 4);
    const [x, across] = [left - area.left + gap / 2, width - gap].map((px) => px.toFixed(2));
    paths[high % HUES.length] += `M${x} 0h${across}v99h-${across}`;
  }
  return (
    <svg className={`slivers ${tier}`} style={area} aria-hidden>
      {paths.map((path, high) => (
        <path key={high} className="tinted" style={hueOf(high)} d={path} />
      ))}
    </svg>
  );
}

export const Tier = memo(function Tier({ tier, editable, start, end, scale, ...view }: Props) {
  const playing = usePlaying(view);
  const { blocks, slivers } = blocksIn(view.concepts, tier, { start, end, scale });
  const marked = slivers.filter(
    ({ concept }) =>
      concept.id === view.selected || concept === playing.step || concept === playing.action,
  );
  const drawn = [...blocks, ...marked].map(({ concept, high }) => {
    const place = placeOf(concept, scale);
    const number = tier === "high" ? `${high + 1} ` : "";
    return (
      <div
        key={concept.id}
        className={`block ${tier} tinted`}
        data-lit={view.lit?.has(concept.id)}
        style={{ ...hueOf(high), ...place }}
      >
        <button
          // The outline gives the keyboard the same concepts in one tab stop.
          tabIndex={-1}
          aria-label={`${number}${concept.caption}, ${formatSpan(concept, view.unit)}`}
          aria-pressed={concept.id === view.selected}
          aria-current={concept === playing.step || concept === playing.action}
          onClick={() => view.onSelect(concept)}
        >
          {place.width > LABEL_PX && (
            <span>
              {number && <b>{number}</b>}
              {place.width > 2 * LABEL_PX && <bdi>{concept.caption}</bdi>}
            </span>
          )}
        </button>
        {editable && place.width > HANDLE_PX && (
          <>
            <i data-concept={concept.id} data-edge="start" />
            <i data-concept={concept.id} data-edge="end" />
          </>
        )}
      </div>
    );
  });
  return (
    <>
      {slivers.length > 0 && <Slivers {...{ tier, slivers, start, end, scale }} />}
      {drawn}
    </>
  );
});
