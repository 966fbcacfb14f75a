import { MoveHorizontal, Plus, ZoomIn, ZoomOut } from "lucide-react";
import { useMemo, useRef, useState, type PointerEvent, type ReactNode } from "react";
import { IconButton } from "../ui";
import { moveEdge, type Edge } from "./edits";
import { formatClock, formatPosition } from "./format";
import { placeOf, type Viewport } from "./timeline/layout";
import { Needle, Ruler } from "./timeline/Ruler";
import { Tier } from "./timeline/Tier";
import { useZoom } from "./timeline/useZoom";
import { gaps, locate, spanAt, type Tree } from "./tree";
import type { ViewProps } from "./views";
import "./Timeline.css";

const DRAG_PX = 3;
const GAP_BUTTON_PX = 24;
const PREVIEW_PX = 184;

interface Props extends ViewProps {
  length: number;
  onSeek: (position: number) => void;
  /** Controls for the bar above, left of the zoom buttons. */
  tools?: ReactNode;
  filmstrip?: (viewport: Viewport) => ReactNode;
  /** The picture to show while the pointer is over a position. */
  preview?: (position: number) => ReactNode;
  /** Given these, boundaries can be dragged and gaps filled. */
  onEdit?: (edited: Tree) => void;
  onAddStep?: (position: number) => void;
}

type Gesture = "scrub" | { id: string; edge: Edge; fromX: number };

/** Steps above their actions, on a zoomable scale of seconds or plies. */
export function Timeline(props: Props) {
  const { length, unit, playhead, selected, onSelect, onSeek, onEdit, onAddStep } = props;
  const { scroller, viewport, zoom, most, zoomBy } = useZoom(length, playhead);
  const gesture = useRef<Gesture | null>(null);
  const [dragged, setDragged] = useState<Tree | null>(null);
  const [hover, setHover] = useState<{ at: number; left: number } | null>(null);
  const concepts = dragged ?? props.concepts;
  const { scale } = viewport;
  const allGaps = useMemo(() => gaps(concepts, length), [concepts, length]);

  function onPointerDown(event: PointerEvent) {
    const target = event.target as HTMLElement;
    const { concept: id, edge } = target.dataset;
    if (event.button !== 0) return;
    if (id) gesture.current = { id, edge: edge as Edge, fromX: event.clientX };
    else if (!target.closest("button")) gesture.current = "scrub";
    else return;
    event.currentTarget.setPointerCapture(event.pointerId);
    onPointerMove(event);
  }

  function onPointerMove(event: PointerEvent) {
    const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
    const at = Math.min(Math.max(x / scale, 0), length);
    const box = scroller.current!.getBoundingClientRect();
    const left = Math.min(event.clientX - box.left - PREVIEW_PX / 2, box.width - PREVIEW_PX);
    setHover({ at, left: Math.max(left, 0) });
    const now = gesture.current;
    if (now === "scrub") onSeek(unit === "ply" ? Math.round(at) : at);
    else if (now && (dragged || Math.abs(event.clientX - now.fromX) >= DRAG_PX)) {
      setDragged(moveEdge(props.concepts, now.id, now.edge, at, length));
    }
  }

  function onPointerUp() {
    const now = gesture.current;
    const pressed = now && now !== "scrub" && locate(concepts, now.id);
    if (dragged) onEdit?.(dragged);
    else if (pressed) onSelect(pressed.concept);
    endGesture();
  }

  function endGesture() {
    gesture.current = null;
    setDragged(null);
  }

  const step = hover && spanAt(concepts, hover.at);
  const action = step && spanAt(step.children, hover.at);
  const tier = {
    concepts,
    unit,
    playhead,
    selected,
    onSelect,
    lit: props.lit,
    editable: !!onEdit,
    ...viewport,
  };
  return (
    <section className="timeline card" aria-label="Timeline" tabIndex={-1} data-tree>
      <div className="timeline-bar row">
        <div className="row grow">{props.tools}</div>
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          disabled={zoom <= 1}
          onClick={() => zoomBy(1 / 2)}
        />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          disabled={zoom >= most}
          onClick={() => zoomBy(2)}
        />
        <IconButton
          icon={MoveHorizontal}
          label="Zoom to fit"
          disabled={zoom <= 1}
          onClick={() => zoomBy(0)}
        />
      </div>
      <div className="timeline-body">
        <div ref={scroller} className="timeline-scroller" data-zoomed={zoom > 1}>
          <div
            className="timeline-track"
            data-dragging={!!dragged}
            style={{ width: `${zoom * 100}%` }}
            onPointerDown={onPointerDown}
            onPointerMove={onPointerMove}
            onPointerUp={onPointerUp}
            onPointerCancel={endGesture}
            onPointerLeave={() => setHover(null)}
          >
            <Ruler {...{ length, unit, playhead, viewport, onSeek }}>
              {props.filmstrip?.(viewport)}
            </Ruler>
            <div className="tiers">
              <Tier tier="high" {...tier} />
              <Tier tier="low" {...tier} />
              {onAddStep &&
                allGaps
                  .filter(({ start, end }) => end > viewport.start && start < viewport.end)
                  .filter(({ start, end }) => (end - start) * scale >= GAP_BUTTON_PX)
                  .map((gap) => (
                    <div key={gap.start} className="gap" style={placeOf(gap, scale)}>
                      <IconButton
                        icon={Plus}
                        label={`Add a step at ${formatClock(gap.start)}`}
                        onClick={() => onAddStep(gap.start)}
                      />
                    </div>
                  ))}
            </div>
            {hover && (
              <div className="needle hover" style={{ translate: `${hover.at * scale}px` }} />
            )}
            <Needle playhead={playhead} scale={scale} />
          </div>
        </div>
        {hover && (
          <div className="timeline-preview card" style={{ left: hover.left, width: PREVIEW_PX }}>
            {props.preview?.(hover.at)}
            <time className="muted">
              {unit === "ply"
                ? formatPosition(Math.ceil(hover.at), unit)
                : formatClock(hover.at, true)}
            </time>
            {step && <b className="two-lines">{step.caption}</b>}
            {action && action.caption !== step.caption && (
              <span className="two-lines">{action.caption}</span>
            )}
          </div>
        )}
      </div>
    </section>
  );
}
