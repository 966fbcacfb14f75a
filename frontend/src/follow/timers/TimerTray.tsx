import { BellRing, Pause, Play, X } from "lucide-react";
import { Link } from "wouter";
import { formatClock } from "../../hierarchy/format";
import { useUrlParam } from "../../shell/useUrlParam";
import { IconButton } from "../../ui";
import { useWakeLock } from "../useWakeLock";
import { changeTimer, pausedOrResumed, removeTimer, useTimers, withAMinuteMore } from "./timers";
import { useBell } from "./useBell";
import "./timers.css";

/** Every timer that has been started, in whichever step of whichever video. */
export function TimerTray() {
  const timers = useTimers();
  if (!timers.length) return null;
  return (
    <ul className="timer-tray bare-list" aria-label="Timers">
      {timers.map(({ key, label, address, left, pausedAt }) => (
        <li key={key} data-ringing={!left} data-paused={pausedAt !== null}>
          <Link href={address} className="grow">
            {left ? (
              <time>{formatClock(left)}</time>
            ) : (
              <b role="alert">
                <BellRing /> Time is up
              </b>
            )}
            <span className="one-line">{label}</span>
          </Link>
          <button
            className="button quiet"
            data-repeats
            onClick={() => changeTimer(key, withAMinuteMore)}
          >
            +1 min
          </button>
          {left ? (
            <>
              <IconButton
                icon={pausedAt === null ? Pause : Play}
                label={pausedAt === null ? "Pause the timer" : "Resume the timer"}
                onClick={() => changeTimer(key, pausedOrResumed)}
              />
              <IconButton icon={X} label="Cancel the timer" onClick={() => removeTimer(key)} />
            </>
          ) : (
            <button className="button danger" onClick={() => removeTimer(key)}>
              Stop
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Rings on any page, and shows the timers on those that have no place for them. */
export function Timers() {
  const timers = useTimers();
  const [mode] = useUrlParam("mode");
  useBell(
    timers.length > 0,
    timers.some(({ left }) => !left),
  );
  useWakeLock(timers.some(({ pausedAt }) => pausedAt === null));
  return timers.length && mode !== "follow" ? (
    <div className="floating-timers">
      <TimerTray />
    </div>
  ) : null;
}
