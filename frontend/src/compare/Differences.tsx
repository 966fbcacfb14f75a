import { formatClock } from "../hierarchy/format";
import type { Play, Recording } from "./steps";

/** What each recording does that no other does. */
export function Differences({ recordings, onPlay }: { recordings: Recording[]; onPlay: Play }) {
  const different = recordings.filter(({ only_here }) => only_here.length);
  if (!different.length) return null;
  return (
    <section className="card padded stack" aria-labelledby="differences-heading">
      <h2 id="differences-heading">What only one of them does</h2>
      <div className="differences">
        {different.map((recording) => (
          <div key={recording.analysis_id}>
            <h3 className="one-line">{recording.title}</h3>
            <ul className="bare-list" aria-label={`Only in ${recording.title}`}>
              {recording.only_here.map((stretch) => (
                <li key={stretch.concept_id}>
                  <button title={stretch.caption} onClick={() => onPlay(recording, stretch)}>
                    <time>{formatClock(stretch.start)}</time>
                    <span className="two-lines">{stretch.caption}</span>
                  </button>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
