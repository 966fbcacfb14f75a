import {
  AudioLines,
  Maximize,
  Pause,
  Play,
  SkipBack,
  SkipForward,
  Volume2,
  VolumeX,
} from "lucide-react";
import { useState, type ReactNode } from "react";
import { isWorking, linkOf } from "../api/queries";
import type { AnalysisDetail } from "../api/types";
import { formatClock } from "../hierarchy/format";
import { useAtPlayhead } from "../hierarchy/playhead";
import { IconButton, Loading } from "../ui";
import type { Playback } from "./usePlayback";

const RATES = [1, 1.5, 2, 0.5];

interface Props {
  analysis: AnalysisDetail;
  playback: Playback;
  children?: ReactNode;
}

export function Player({ analysis, playback, children }: Props) {
  const { attach, playing, toggle } = playback;
  // The same address gives the original at first, and then the copy that a browser can play.
  const copy = analysis.playback;
  const [unplayable, setUnplayable] = useState<typeof copy>();
  const failed = unplayable === copy;
  const coming = analysis.playback === "preparing";
  if (analysis.playback === null && linkOf(analysis)) {
    const when = isWorking(analysis) ? "plays here once it has come" : "has not been fetched";
    return <p className="card padded muted">The video {when}.</p>;
  }
  if (analysis.playback === null) {
    return (
      <p className="card padded muted">These are subtitles alone: there is nothing to play.</p>
    );
  }

  return (
    <div className="player">
      {!coming && !failed && (
        <video
          key={copy}
          ref={attach}
          src={`/api/v1/analyses/${analysis.id}/media`}
          aria-label={analysis.title}
          preload="auto"
          playsInline
          onClick={toggle}
          onError={() => setUnplayable(copy)}
        />
      )}
      {analysis.has_picture === false && <AudioLines className="sound-only" />}
      {coming && <Loading>Making a copy that this browser can play…</Loading>}
      {failed && !coming && (
        <p role="status">
          This browser cannot play the file.{" "}
          <a href={`/api/v1/analyses/${analysis.id}/media?original=true`} download>
            Download it
          </a>
        </p>
      )}
      {!playing && !coming && !failed && <Play className="play-hint" />}
      {!coming && !failed && children}
    </div>
  );
}

interface TransportProps {
  playback: Playback;
  length: number;
  onSkip: (direction: -1 | 1) => void;
}

export function Transport({ playback, length, onSkip }: TransportProps) {
  const { playhead, playing, muted, rate, toggle, adjust, fullScreen } = playback;
  const clock = useAtPlayhead(playhead, (position) => formatClock(position));
  return (
    <>
      <IconButton icon={SkipBack} label="Previous step" onClick={() => onSkip(-1)} />
      <IconButton
        className="button icon primary"
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        onClick={toggle}
      />
      <IconButton icon={SkipForward} label="Next step" onClick={() => onSkip(1)} />
      <time className="clock">
        {clock} <span className="muted">/ {formatClock(length)}</span>
      </time>
      <div className="row transport-extras">
        <button
          className="button quiet muted"
          aria-label={`Speed: ${rate}×`}
          title="Speed"
          data-repeats
          onClick={() => adjust({ playbackRate: RATES[RATES.indexOf(rate) + 1] ?? 1 })}
        >
          {rate}×
        </button>
        <IconButton
          icon={muted ? VolumeX : Volume2}
          label={muted ? "Unmute" : "Mute"}
          onClick={() => adjust({ muted: !muted })}
        />
        <IconButton icon={Maximize} label="Full screen" onClick={fullScreen} />
      </div>
    </>
  );
}
