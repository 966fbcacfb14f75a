import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Concept } from "../api/types";
import { locate, shownAt, spanAt, type Span, type Tree } from "../hierarchy/tree";
import { setUrlParams } from "../shell/useUrlParam";
import type { Playback } from "./usePlayback";

// Safari refuses more than a few changes of address a second, and scrubbing makes many.
const URL_DELAY_MS = 150;
// Seconds past an excerpt's end: by which a busy page may notice it, and a player come to rest.
const NOTICED_WITHIN = 3;
const AT_REST_WITHIN = 0.3;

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
export function useSelection(
  concepts: Tree,
  { playhead, playing, seek, playFrom, pause }: Playback,
) {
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
  const excerpt = useRef<Span & { over: boolean }>(null);
  const follow = useEffectEvent(() => {
    const [now, held] = [playhead.get(), excerpt.current];
    const slack = held?.over ? AT_REST_WITHIN : NOTICED_WITHIN;
    if (held && now > held.start - 0.01 && now < held.end + slack) {
      if (now >= held.end && !held.over) {
        excerpt.current = { ...held, end: now, over: true };
        pause();
      }
      return;
    }
    excerpt.current = null;
    // A player reports a seek a moment later, and perhaps before the choice has been drawn.
    if (choosing.current && Math.abs(choosing.current.start - playhead.get()) < 0.01) return;
    choosing.current = null;
    setId(conceptAt(playhead.get())?.id ?? null);
  });
  useEffect(() => playhead.subscribe(() => follow()), [playhead]);

  const select = useCallback(
    (concept: Concept, at = concept.start) => {
      choosing.current = concept;
      excerpt.current = null;
      seek(at);
      setId(concept.id);
    },
    [seek],
  );

  /** Play what a concept rests on, and stop. It stays selected, though that may lie beside it. */
  function playExcerpt(concept: Concept, { start, end }: Span) {
    excerpt.current = { start, end: Math.max(end, start + 1), over: false };
    playFrom(start);
    setId(concept.id);
  }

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

  return { place, selected, select, playExcerpt };
}
