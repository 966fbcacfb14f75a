import { useRef, useState } from "react";
import { formatClock } from "../hierarchy/format";
import { spanAt } from "../hierarchy/tree";
import { hueOf } from "../hierarchy/views";
import poster from "./pizza.jpg";
import pizza from "./pizza.webm";
import "./Example.css";

const STEPS = [
  {
    start: 0,
    end: 8,
    caption: "Shape the dough",
    actions: ["put the dough on a floured board", "roll it out nice and thin"],
  },
  {
    start: 8,
    end: 16,
    caption: "Spread the sauce",
    actions: ["pour on half a cup of tomato sauce and spread with a spoon"],
  },
  {
    start: 16,
    end: 24,
    caption: "Grate the mozzarella",
    actions: ["grate two hundred grams of mozzarella", "sprinkle the cheese all over the sauce"],
  },
  {
    start: 24,
    end: 31,
    caption: "Assemble the pizza",
    actions: ["lay the pepperoni on top", "add some basil"],
  },
  {
    start: 33.6,
    end: 48,
    caption: "Bake and serve",
    actions: ["bake at 450 degrees for 12 minutes", "cut the pizza into slices and serve hot"],
  },
];

/** What a result looks like, for someone who has none yet. A step plays its part of the sample. */
export function Example() {
  const video = useRef<HTMLVideoElement>(null);
  const [second, setSecond] = useState(0);
  const current = spanAt(STEPS, second);

  function play(start: number) {
    video.current!.currentTime = start;
    void video.current!.play().catch(() => {});
  }

  return (
    <section className="example card" aria-labelledby="example">
      <div className="example-heading">
        <h2 id="example">What a result looks like</h2>
        <p className="muted">This clip's steps, with one misheard word corrected. Press one to play it.</p>
      </div>
      <div className="example-clip">
        <video
          ref={video}
          src={pizza}
          poster={poster}
          preload="none"
          aria-label="The sample"
          controls
          playsInline
          onTimeUpdate={({ currentTarget }) => setSecond(currentTarget.currentTime)}
        />
        <div className="example-timeline" aria-hidden>
          {STEPS.map((step, high) => (
            <span
              key={high}
              className="number tinted"
              style={{ ...hueOf(high), flex: step.end - step.start }}
              data-current={step === current}
            >
              {high + 1}
            </span>
          ))}
        </div>
      </div>
      <ol className="bare-list">
        {STEPS.map((step, high) => (
          <li key={high} className="tinted" style={hueOf(high)}>
            <button aria-current={step === current} onClick={() => play(step.start)}>
              <span className="number">{high + 1}</span>
              <span className="grow">
                <b>{step.caption}</b>
                {step.actions.map((action) => (
                  <span key={action} className="example-action">
                    {action}
                  </span>
                ))}
              </span>
              <time className="muted small">{formatClock(step.start)}</time>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
