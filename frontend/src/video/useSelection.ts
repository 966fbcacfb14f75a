import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Concept } from "../api/types";
import { locate, shownAt, spanAt, type Tree } from "../hierarchy/tree";
import { setUrlParams } from "../shell/useUrlParam";
import type { Playback } from "./usePlayback";

// Safari refuses more than a few changes of address a second, and scrubbing makes many.
const URL_DELAY_MS = 150;

/** Where the address says to begin: at its time, or else at its concept's start. */
export function startInUrl(concepts: Tree) {
  const params = new URLSearchParams(location.search);
  const time = Number(params.get("t") ?? NaN);
  if (Number.isFinite(time) && time >= 0) return time;
  return locate(concepts, params.get("concept"))?.concept.start ?? 0;
}

/**
 * The one selection of the player, timeline, tree and transcript, kept in the address. Choosing a
 * concept seeks to it. When the playhead leaves it, the concept of the same level there takes over.
 */
export function useSelection(concepts: Tree, { playhead, playing, seek }: Playback) {
  const [id, setId] = useState(() => new URLSearchParams(location.search).get("concept"));
  const [level, setLevel] = useState<"high" | "low">("high");
  const place = locate(concepts, id);
  const placeLevel = place && (place.low === null ? "high" : "low");
  if (placeLevel && placeLevel !== level) setLevel(placeLevel);

  function conceptAt(position: number) {
    const point = shownAt(position, "second");
    const step = spanAt(concepts, point);
    return step && level === "low" ? spanAt(step.children, point) : step;
  }

  // Nothing is selected at first, and an edit or a newer draft may remove what was.
  const selected = place?.concept.id ?? null;
  const heir = place ? id : (conceptAt(playhead.get())?.id ?? null);
  if (heir !== id && concepts.length > 0) setId(heir);

  const choosing = useRef<Concept>(null);
  const follow = useEffectEvent(() => {
    // A player reports a seek a moment later, and perhaps before the choice has been drawn.
    if (choosing.current && Math.abs(choosing.current.start - playhead.get()) < 0.01) return;
    choosing.current = null;
    setId(conceptAt(playhead.get())?.id ?? null);
  });
  useEffect(() => playhead.subscribe(() => follow()), [playhead]);

  const select = useCallback(
    (concept: Concept, at = concept.start) => {
      choosing.current = concept;
      seek(at);
      setId(concept.id);
    },
    [seek],
  );

  const start = place?.concept.start ?? 0;
  useEffect(() => {
    let timer: number;
    const write = () => {
      const time = playhead.get();
      const t = playing || Math.abs(time - start) < 0.01 ? null : String(Number(time.toFixed(2)));
      setUrlParams({ concept: selected, t });
    };
    const writeSoon = () => {
      clearTimeout(timer);
      timer = window.setTimeout(write, URL_DELAY_MS);
    };
    writeSoon();
    const unsubscribe = playing ? undefined : playhead.subscribe(writeSoon);
    return () => {
      clearTimeout(timer);
      unsubscribe?.();
    };
  }, [selected, start, playing, playhead]);

  return { place, selected, select };
}
