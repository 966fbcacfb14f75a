import { useCallback } from "react";
import type { Concept } from "../api/types";
import { DiagramNode, RootNode } from "./DiagramNode";
import { useRows } from "./useRows";
import { hueOf, usePlaying, type ViewProps } from "./views";
import "./Diagram.css";

const ROOT_HEIGHT = 58;
const ACTION_HEIGHT = 62;
const BRANCH_PADDING = 12;

const heightOf = (step: Concept) =>
  Math.max(step.children.length * ACTION_HEIGHT, step.thumbnail ? 156 : 84);

/** Curves from a step, at the middle of the left edge, to each action on the right. */
function Twigs({ step, lit }: { step: Concept; lit: Concept | undefined }) {
  const middle = heightOf(step) / 2;
  return (
    <svg viewBox={`0 0 2 ${2 * middle}`} preserveAspectRatio="none" aria-hidden>
      {step.children.map((action, low) => {
        const y = middle + (low - (step.children.length - 1) / 2) * ACTION_HEIGHT;
        const curve = `M0 ${middle}C1.2 ${middle} .8 ${y} 2 ${y}`;
        return <path key={action.id} d={curve} data-lit={action === lit} />;
      })}
    </svg>
  );
}

/** The tree drawn as one: the whole, its steps, their actions. It fills its parent. */
export function Diagram({ title, ...view }: ViewProps & { title: string }) {
  const { concepts } = view;
  const playing = usePlaying(view);
  const actions = concepts.reduce((sum, step) => sum + step.children.length, 0);
  // Row 0 is the root.
  const [scroller, rows] = useRows({
    count: concepts.length + 1,
    elements: concepts.length + actions,
    estimateSize: (index) =>
      index ? heightOf(concepts[index - 1]!) + BRANCH_PADDING : ROOT_HEIGHT,
    // A new function makes the list ask for the sizes again, which an edit may have changed.
    getItemKey: useCallback((index: number) => concepts[index - 1]?.id ?? "", [concepts]),
    follow: playing.step ? concepts.indexOf(playing.step) + 1 : -1,
  });

  return (
    <div
      ref={scroller}
      className="diagram rows"
      role="group"
      aria-label="Diagram of the concepts"
      tabIndex={-1}
      data-tree
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start, size }) => {
          const high = index - 1;
          const step = concepts[high];
          const place = { height: size, translate: `0 ${start}px` };
          if (!step) {
            return (
              <div key={key} className="diagram-root" style={place}>
                <RootNode title={title} view={view} />
              </div>
            );
          }
          return (
            <div
              key={key}
              className="diagram-branch tinted"
              data-last={index === concepts.length}
              style={{ ...hueOf(high), ...place, paddingBlock: BRANCH_PADDING / 2 }}
            >
              <DiagramNode concept={step} low={null} {...{ high, view, playing }} />
              <Twigs step={step} lit={playing.action} />
              <div style={{ gridAutoRows: ACTION_HEIGHT }}>
                {step.children.map((action, low) => (
                  <DiagramNode key={action.id} concept={action} {...{ high, low, view, playing }} />
                ))}
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
}
