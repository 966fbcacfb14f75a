import { ChevronRight } from "lucide-react";
import { useCallback, useId, useMemo, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Concept } from "../api/types";
import { Picture } from "../ui";
import { formatSpan } from "./format";
import { Provenance } from "./Provenance";
import { locate, numberOf, type Place, type Tree } from "./tree";
import { useRows } from "./useRows";
import { hueOf, usePlaying, type ViewProps } from "./views";
import "./Outline.css";

interface Props extends ViewProps {
  /** A further line under a concept's caption. */
  note?: (concept: Concept) => ReactNode;
}

function visiblePlaces(concepts: Tree, closed: ReadonlySet<string>) {
  return concepts.flatMap((step, high): Place[] => [
    { concept: step, step, high, low: null },
    ...(closed.has(step.id) ? [] : step.children).map((concept, low) => ({
      concept,
      step,
      high,
      low,
    })),
  ]);
}

/** The tree as a collapsible list. It fills its parent. */
export function Outline({ note, ...view }: Props) {
  const { concepts, unit, selected, onSelect } = view;
  const id = useId();
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const places = useMemo(() => visiblePlaces(concepts, closed), [concepts, closed]);
  const playing = usePlaying(view);

  /** A hidden action is stood in for by its step. */
  function rowOf(conceptId: string | null) {
    const place = locate(concepts, conceptId);
    const shown = place && closed.has(place.step.id) ? place.step : place?.concept;
    return places.findIndex(({ concept }) => concept === shown);
  }

  const current = rowOf(selected);
  const inSelectedStep = playing.step && places[current]?.concept === playing.step;
  const atItsStart = inSelectedStep && playing.action === playing.step?.children[0];
  const follow = playing.action && !atItsStart ? rowOf(playing.action.id) : current;
  const [scroller, rows] = useRows({
    count: places.length,
    estimateSize: (index) => (places[index]?.low === null ? 62 : 46),
    getItemKey: useCallback((index: number) => places[index]!.concept.id, [places]),
    follow,
  });
  const drawn = rows.getVirtualItems();

  function toggle(step: Concept) {
    const next = new Set(closed);
    if (!next.delete(step.id)) next.add(step.id);
    setClosed(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const place = places[current];
    const go = (index: number) => places[index] && onSelect(places[index].concept);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown") go(current + 1);
    else if (event.key === "ArrowUp") go(Math.max(current - 1, 0));
    else if (event.key === "Home") go(0);
    else if (event.key === "End") go(places.length - 1);
    else if (event.key === "Enter") go(current);
    else if (event.key === "ArrowRight" && place) {
      if (closed.has(place.step.id)) toggle(place.step);
      else if (place.low === null) go(current + 1);
    } else if (event.key === "ArrowLeft" && place) {
      if (closed.has(place.step.id)) go(current);
      else if (place.low === null) toggle(place.step);
      else onSelect(place.step);
    } else return;
    event.preventDefault();
  }

  return (
    <div
      ref={scroller}
      className="outline rows"
      role="tree"
      aria-label="Concepts"
      aria-activedescendant={
        drawn.some(({ index }) => index === current) ? id + current : undefined
      }
      tabIndex={0}
      data-tree
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {drawn.map(({ key, index, start }) => {
          const place = places[index]!;
          const { concept, step, high, low } = place;
          const folds = low === null && step.children.length > 0;
          return (
            <div
              key={key}
              id={id + index}
              ref={rows.measureElement}
              data-index={index}
              className="outline-row tinted"
              style={{ ...hueOf(high), translate: `0 ${start}px` }}
              role="treeitem"
              aria-level={low === null ? 1 : 2}
              aria-posinset={(low ?? high) + 1}
              aria-setsize={(low === null ? concepts : step.children).length}
              aria-expanded={folds ? !closed.has(step.id) : undefined}
              aria-selected={concept.id === selected}
              aria-current={concept === playing.step || concept === playing.action}
              onClick={() => onSelect(concept)}
            >
              {low === null && (
                <span
                  className="outline-fold"
                  onClick={(event) => {
                    event.stopPropagation();
                    toggle(step);
                  }}
                >
                  {folds && <ChevronRight />}
                </span>
              )}
              <span className="number">{numberOf(place)}</span>
              <div className="grow">
                <div className="caption two-lines" dir="auto">
                  {concept.caption}
                </div>
                <div className="facts">
                  <time>{formatSpan(concept, unit)}</time>
                  <Provenance concept={concept} />
                </div>
                {note?.(concept)}
              </div>
              {low === null && concept.thumbnail && <Picture src={concept.thumbnail} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
