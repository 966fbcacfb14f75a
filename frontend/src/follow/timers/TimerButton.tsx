import { AlarmClock } from "lucide-react";
import { formatClock } from "../../hierarchy/format";
import { changeTimer, pausedOrResumed, removeTimer, startTimer, useTimers } from "./timers";
import { wakeBell } from "./useBell";
import "./timers.css";

interface Props {
  text: string;
  seconds: number;
  timer: Parameters<typeof startTimer>[0];
}

/** A time within a sentence. A press starts its timer, and later pauses it or stops its ringing. */
export function TimerButton({ text, seconds, timer }: Props) {
  const running = useTimers().find(({ key }) => key === timer.key);

  function press() {
    wakeBell();
    if (!running) startTimer(timer, seconds);
    else if (running.left) changeTimer(timer.key, pausedOrResumed);
    else removeTimer(timer.key);
  }

  return (
    <button className="timer-button" data-once aria-pressed={!!running} onClick={press}>
      <AlarmClock /> <span className="visually-hidden">Timer for </span>
      {text}
      {running && <time aria-hidden> · {formatClock(running.left)}</time>}
    </button>
  );
}
