import { hueOf, usePlaying, type ViewProps } from "../hierarchy/views";

/** Beside a tall video on a phone. The tree says the same, so screen readers are spared it. */
export function NowPlaying({ view }: { view: ViewProps }) {
  const playing = usePlaying(view);
  const now = view.playhead.get();
  const step = playing.step ?? view.concepts.find(({ start }) => start > now);
  if (!step) return null;
  const high = view.concepts.indexOf(step);
  const action = (playing.action ?? step.children[0])?.caption;
  return (
    <div className="now-playing tinted" style={hueOf(high)} aria-hidden>
      <span className="number">{playing.step ? high + 1 : `Next: ${high + 1}`}</span>
      <b className="two-lines" dir="auto">
        {step.caption}
      </b>
      {action !== step.caption && (
        <p className="two-lines" dir="auto">
          {action}
        </p>
      )}
    </div>
  );
}
