import { AudioLines, Maximize, Pause, Play, Volume2, VolumeX } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { AnalysisDetail } from "../api/types";
import { IconButton, Loading } from "../ui";

// A frame's worth, so that the next step's first picture never flashes by.
const MARGIN_SECONDS = 0.05;

interface Props {
  analysis: AnalysisDetail;
  start: number;
  end: number;
  poster: string | undefined;
  /** While a step is read aloud. */
  hushed: boolean;
}

/** One stretch of the video, over and over. It starts silent, as a browser insists. */
export function Clip({ analysis, start, end, poster, hushed }: Props) {
  const { id, playback, has_picture: seen } = analysis;
  const video = useRef<HTMLVideoElement>(null);
  const bar = useRef<HTMLElement>(null);
  const [playing, setPlaying] = useState(false);
  const [silent, setSilent] = useState(seen);
  const [failed, setFailed] = useState<typeof playback>();
  // Whether it played when the last step was left.
  const wanted = useRef(seen && !matchMedia("(prefers-reduced-motion: reduce)").matches);

  useEffect(() => {
    const element = video.current;
    if (!element) return;
    let frame = 0;
    function keepWithin(element: HTMLVideoElement) {
      const at = element.currentTime;
      if (at >= end - MARGIN_SECONDS || at < start - MARGIN_SECONDS) element.currentTime = start;
      bar.current?.style.setProperty("scale", `${Math.max(at - start, 0) / (end - start)} 1`);
    }
    // "timeupdate" comes only four times a second, and frames do not come in a hidden tab.
    function watch() {
      cancelAnimationFrame(frame);
      if (!element?.readyState || element.seeking) return;
      keepWithin(element);
      if (!element.paused) frame = requestAnimationFrame(watch);
    }
    function begin() {
      if (!element) return;
      // A seek would take the poster away.
      if (wanted.current || element.played.length) element.currentTime = start;
      if (wanted.current) element.play().catch(() => {});
    }
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ["timeupdate", "play", "seeked"])
      element.addEventListener(type, watch, { signal });
    element.addEventListener("ended", begin, { signal });
    begin();
    return () => {
      listening.abort();
      cancelAnimationFrame(frame);
    };
  }, [start, end, playback]);

  function toggle() {
    const element = video.current!;
    wanted.current = element.paused;
    if (element.paused) element.play().catch(() => {});
    else element.pause();
  }

  function enlarge() {
    // An iPhone has only the second.
    const element = video.current as HTMLVideoElement & { webkitEnterFullscreen?: () => void };
    if (document.fullscreenEnabled) void element.requestFullscreen();
    else element.webkitEnterFullscreen?.();
  }

  if (playback === "preparing") return <Loading>Making a copy that this browser can play…</Loading>;
  if (failed === playback) return <p className="muted">This browser cannot play the video.</p>;
  return (
    <div className="clip" data-seen={seen}>
      <video
        ref={video}
        src={`/api/v1/analyses/${id}/media`}
        aria-label="This step in the video"
        poster={poster}
        muted={silent || hushed}
        playsInline
        preload="auto"
        onClick={toggle}
        onPlay={() => setPlaying(true)}
        onPause={() => setPlaying(false)}
        onError={() => setFailed(playback)}
      />
      <div className="clip-tools">
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton
          icon={silent || hushed ? VolumeX : Volume2}
          label={silent ? "Sound on" : "Sound off"}
          disabled={hushed}
          onClick={() => setSilent(!silent)}
        />
        {seen ? (
          <IconButton icon={Maximize} label="Full screen" onClick={enlarge} />
        ) : (
          <AudioLines />
        )}
      </div>
      <i ref={bar} />
    </div>
  );
}
