import { MessageSquareOff } from "lucide-react";
import { useMemo } from "react";
import type { VideoAnalysis } from "../api/types";
import { formatClock } from "../hierarchy/format";
import { useAtPlayhead, type Playhead } from "../hierarchy/playhead";
import { shownAt, spanAt, type Span, type Tree } from "../hierarchy/tree";
import { useRows } from "../hierarchy/useRows";
import { hueOf } from "../hierarchy/views";
import { Empty } from "../ui";

/** Many videos have no speech. That is said here, and not in a banner over the whole page. */
export const aboutSilence = ({ code }: { code: string }) => code === "no_speech";

// A line stays lit through a breath, but not through a long silence.
const LINGER_SECONDS = 1.5;

interface Props {
  video: VideoAnalysis;
  concepts: Tree;
  playhead: Playhead;
  /** The selected concept, whose lines are marked. */
  selected: Span | undefined;
  onSeek: (position: number) => void;
}

/** What is said, and what is written on screen, in the colours of its steps. */
export function Transcript({ video, concepts, playhead, selected, onSeek }: Props) {
  const lines = useMemo(
    () =>
      [
        ...video.transcript.map((line) => ({ ...line, spoken: true })),
        ...video.screen_text.map((line) => ({ ...line, spoken: false })),
      ].sort((a, b) => a.start - b.start),
    [video],
  );
  const latest = useAtPlayhead(playhead, (position) =>
    lines.findLastIndex(({ start }) => start <= shownAt(position, "second")),
  );
  const current = useAtPlayhead(playhead, (position) =>
    position < (lines[latest]?.end ?? 0) + LINGER_SECONDS ? latest : -1,
  );
  const [scroller, rows] = useRows({
    count: lines.length,
    estimateSize: () => 34,
    follow: latest,
  });

  const silence = video.warnings.find(aboutSilence);
  if (!lines.length) {
    return (
      <Empty icon={MessageSquareOff} title="No words were found">
        {silence?.message} If the video has a subtitle file, upload the two together.
      </Empty>
    );
  }
  return (
    <div ref={scroller} className="rows">
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start: top }) => {
          const { start, end, text, spoken } = lines[index]!;
          const middle = (start + end) / 2;
          const step = spanAt(concepts, middle);
          return (
            <button
              key={key}
              ref={rows.measureElement}
              data-index={index}
              className={step ? "line tinted" : "line"}
              style={{ ...(step && hueOf(concepts.indexOf(step))), translate: `0 ${top}px` }}
              data-selected={!!selected && selected.start <= middle && middle < selected.end}
              aria-current={index === current}
              onClick={() => onSeek(start)}
            >
              <time className="muted small">{formatClock(start)}</time>
              <span className="grow" dir="auto" lang={(spoken && video.language) || undefined}>
                {text}
              </span>
              {!spoken && <span className="chip">On screen</span>}
            </button>
          );
        })}
      </div>
    </div>
  );
}
