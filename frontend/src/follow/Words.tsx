import { TimerButton } from "./timers/TimerButton";
import type { Phrase } from "./walkthrough";

interface Props {
  line: { phrases: Phrase[]; guess?: boolean };
  /** Whether the recipe is scaled, so that an amount which is not must say so. */
  scaled?: boolean;
  /** Makes its times into timers. `key` tells this line from every other. */
  timers?: { key: string; step: string; address: string };
}

/** A line, with its amounts set off. */
export function Words({ line, scaled, timers }: Props) {
  function shown({ text, role, seconds }: Phrase, index: number) {
    if (role === "time" && seconds && timers) {
      const { key, step, address } = timers;
      const timer = { key: `${key} ${nth(index)}`, label: `${text} · ${step}`, address };
      return <TimerButton key={index} {...{ text, seconds, timer }} />;
    }
    if (role === "amount") return <b key={index}>{text}</b>;
    if (role !== "fixed" || !scaled) return text;
    return (
      <span key={index}>
        {text} <small className="tag caution">not scaled</small>
      </span>
    );
  }

  // Another scale may give a line more phrases or fewer, but the same times.
  const nth = (index: number) => line.phrases.slice(0, index).filter((x) => x.seconds).length;

  return (
    <>
      {line.phrases.map(shown)}
      {line.guess && (
        <>
          {" "}
          <small className="tag" title="The model is not sure of this. Check it in the video.">
            a guess
          </small>
        </>
      )}
    </>
  );
}
