import { Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { formatSpan } from "../../hierarchy/format";
import { addressOf } from "../../search/hits";
import { Picture } from "../../ui";
import { usePages } from "../usePages";
import { TYPE_ROUTE } from "./RenameDialog";
import type { TypeKey } from "./TypeView";

type Clip = Schemas["Clip"];

const PAGE = 12;

interface PlayerProps {
  clip: Clip;
  playing: boolean;
  onPlaying: (playing: boolean) => void;
}

/** Nothing is fetched before the first click, and it stops where the concept ends. */
function ClipPlayer({
  clip: { analysis_id, start, end, ...clip },
  playing,
  onPlaying,
}: PlayerProps) {
  const video = useRef<HTMLVideoElement>(null);
  const [state, setState] = useState<"unseen" | "seen" | "failed">("unseen");
  useEffect(() => {
    if (!playing) video.current?.pause();
  }, [playing]);

  function toggle() {
    const element = video.current!;
    onPlaying(!playing);
    if (playing) return;
    if (element.currentTime < start || element.currentTime >= end) element.currentTime = start;
    element.play().catch(() => {}); // it is either paused at once, or reports an error itself
  }

  if (state === "failed") return <p className="muted small">This browser cannot play it.</p>;
  return (
    <button
      className="clip-player"
      aria-label={`${playing ? "Pause" : "Play"} ${clip.caption} in ${clip.title}`}
      onClick={toggle}
    >
      <Picture src={clip.thumbnail} />
      <video
        ref={video}
        src={`/api/v1/analyses/${analysis_id}/media`}
        preload="none"
        playsInline
        data-seen={state === "seen" && clip.thumbnail !== null}
        onPlaying={() => setState("seen")}
        onTimeUpdate={({ currentTarget }) => {
          if (playing && (currentTarget.currentTime >= end || currentTarget.ended))
            onPlaying(false);
        }}
        onError={() => setState("failed")}
      />
      {!playing && <Play />}
    </button>
  );
}

/** Every occurrence of a type. One plays at a time. Subtitles alone show their words. */
export function Clips({ path }: { path: TypeKey }) {
  const [playing, setPlaying] = useState<string>();
  const { items, footer } = usePages(["concept-types", "clips", path], PAGE, (query) =>
    unwrap(api.GET(`${TYPE_ROUTE}/occurrences`, { params: { path, query } })),
  );
  return (
    <section className="stack" aria-label="Occurrences">
      <h3>Where it is done</h3>
      <ul className="side-by-side clips bare-list">
        {items.map((clip) => {
          const href = addressOf(clip);
          return (
            <li key={href} className="card">
              {clip.playable ? (
                <ClipPlayer
                  clip={clip}
                  playing={playing === href}
                  onPlaying={(now) => setPlaying(now ? href : undefined)}
                />
              ) : (
                clip.said && (
                  <blockquote className="clip-words small" dir="auto">
                    <span>{clip.said}</span>
                  </blockquote>
                )
              )}
              <Link href={href} className="row small">
                <span className="grow one-line">{clip.title}</span>
                <time>{formatSpan(clip, "second")}</time>
              </Link>
              <b className="two-lines" dir="auto">
                {clip.caption}
              </b>
              <p className="muted small clip-context" dir="auto">
                {clip.step ? `In “${clip.step}”` : clip.actions.join(" · ")}
              </p>
            </li>
          );
        })}
      </ul>
      {footer}
    </section>
  );
}
