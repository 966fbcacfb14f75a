import type { KeyboardEvent, ReactNode } from "react";
import { formatPosition } from "../format";
import { useAtPlayhead, usePosition, type Playhead } from "../playhead";
import type { Unit } from "../tree";
import { ticksIn, type Viewport } from "./layout";

interface Props {
  length: number;
  unit: Unit;
  playhead: Playhead;
  viewport: Viewport;
  onSeek: (position: number) => void;
  children: ReactNode;
}

/** The scale, with any filmstrip under it: a slider for the playhead. */
export function Ruler({ length, unit, playhead, viewport, onSeek, children }: Props) {
  const position = useAtPlayhead(playhead, Math.floor);

  function onKeyDown(event: KeyboardEvent) {
    const step = event.shiftKey ? 10 : 1;
    const moves = { ArrowLeft: -step, ArrowRight: step, Home: -length, End: length };
    const move = moves[event.key as keyof typeof moves] as number | undefined;
    if (move === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onSeek(Math.min(Math.max(playhead.get() + move, 0), length));
  }

  return (
    <div
      className="ruler"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={length}
      aria-valuenow={position}
      aria-valuetext={formatPosition(position, unit)}
      onKeyDown={onKeyDown}
    >
      <div className="ticks">
        {ticksIn(viewport, unit)
          .filter(({ at }) => (length - at) * viewport.scale > (unit === "ply" ? 18 : 44))
          .map(({ at, label }) => (
            <span key={at} style={{ left: at * viewport.scale }}>
              {label}
            </span>
          ))}
      </div>
      {children}
    </div>
  );
}

export function Needle({ playhead, scale }: { playhead: Playhead; scale: number }) {
  return <div className="needle" style={{ translate: `${usePosition(playhead) * scale}px` }} />;
}
