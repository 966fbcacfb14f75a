import { useEffect, useMemo, useState } from "react";
import { usePlayhead } from "../hierarchy/playhead";

/** Ties a video element to a playhead. Until there is one that can play, the playhead moves alone. */
export function usePlayback(start: number) {
  const playhead = usePlayhead(start);
  const [element, attach] = useState<HTMLVideoElement | null>(null);
  const [state, setState] = useState({
    playing: false,
    muted: false,
    rate: 1,
    duration: 0,
    aspect: 0,
  });

  useEffect(() => {
    if (!element) return;
    let frame = 0;
    const tick = () => {
      cancelAnimationFrame(frame);
      if (element.readyState > 0) playhead.set(element.currentTime);
      // "timeupdate" comes only four times a second.
      if (!element.paused) frame = requestAnimationFrame(tick);
    };
    const report = () =>
      setState({
        playing: !element.paused,
        muted: element.muted,
        rate: element.playbackRate,
        duration: Number.isFinite(element.duration) ? element.duration : 0,
        aspect: element.videoWidth / element.videoHeight || 0,
      });
    const catchUp = () => seekTo(element, playhead.get());

    const listening = new AbortController();
    const { signal } = listening;
    for (const type of [
      "play",
      "pause",
      "emptied",
      "volumechange",
      "ratechange",
      "durationchange",
      "resize",
    ]) {
      element.addEventListener(type, report, { signal });
    }
    element.addEventListener("play", tick, { signal });
    element.addEventListener("seeking", tick, { signal });
    element.addEventListener("loadedmetadata", catchUp, { signal });
    if (element.readyState > 0) catchUp();
    return () => {
      listening.abort();
      cancelAnimationFrame(frame);
    };
  }, [element, playhead]);

  const controls = useMemo(
    () => ({
      seek: (position: number) => {
        playhead.set(position);
        if (element?.readyState) seekTo(element, position);
      },
      playFrom: (position: number) => {
        playhead.set(position);
        if (element?.readyState) seekTo(element, position);
        void element?.play().catch(() => {});
      },
      // A video that cannot play says so through its error event.
      toggle: () => (element?.paused ? void element.play().catch(() => {}) : element?.pause()),
      pause: () => element?.pause(),
      adjust: (settings: { muted?: boolean; playbackRate?: number }) => {
        if (element) Object.assign(element, settings);
      },
      fullScreen: () => void element?.requestFullscreen?.(),
    }),
    [element, playhead],
  );

  return { playhead, attach, ...state, ...controls };
}

function seekTo(element: HTMLVideoElement, position: number) {
  element.currentTime = position;
}

export type Playback = ReturnType<typeof usePlayback>;
