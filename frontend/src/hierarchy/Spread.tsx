import { useCallback, useEffect, useRef, useState, type ReactNode } from "react";
import { DiagramNode, RootNode } from "./DiagramNode";
import { useRows } from "./useRows";
import { hueOf, usePlaying, type ViewProps } from "./views";
import "./Spread.css";

// Between these widths, the columns fit the whole tree on the page.
const NARROWEST = 148;
const WIDEST = 220;
const MARGINS = 12;

interface Props extends ViewProps {
  title: string;
  /** Controls for the top right corner. */
  tools: ReactNode;
}

/** The diagram from the top down, for a wide space: time runs across, as on the timeline. */
export function Spread({ title, tools, ...view }: Props) {
  const { concepts } = view;
  const playing = usePlaying(view);
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry!.contentRect.width - MARGINS));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  const width = Math.min(Math.max(Math.floor(room / concepts.length), NARROWEST), WIDEST);
  const [scroller, columns] = useRows({
    horizontal: true,
    count: concepts.length,
    elements: concepts.reduce((sum, step) => sum + 1 + step.children.length, 0),
    estimateSize: () => width,
    // A new function makes the list ask for the sizes again.
    getItemKey: useCallback((index: number) => `${index} ${width}`, [width]),
    follow: playing.step ? concepts.indexOf(playing.step) : -1,
  });

  return (
    <div
      ref={frame}
      className="spread"
      role="group"
      aria-label="Diagram of the concepts"
      tabIndex={-1}
      data-tree
    >
      <div className="spread-root">
        <RootNode title={title} view={view} />
        <div>{tools}</div>
      </div>
      <div ref={scroller} className="spread-scroller">
        <div style={{ width: columns.getTotalSize() }}>
          {columns.getVirtualItems().map(({ index: high, start, size }) => {
            const step = concepts[high]!;
            return (
              <div
                key={step.id}
                className="spread-branch tinted"
                data-first={high === 0}
                data-last={high === concepts.length - 1}
                style={{ ...hueOf(high), width: size, translate: `${start}px` }}
              >
                <DiagramNode concept={step} low={null} {...{ high, view, playing }} />
                {step.children.map((action, low) => (
                  <div key={action.id} className="spread-twig">
                    <DiagramNode concept={action} {...{ high, low, view, playing }} />
                  </div>
                ))}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
