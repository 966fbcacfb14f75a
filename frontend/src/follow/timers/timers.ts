/** A timer holds the moment at which it ends, so no reload or sleeping tab makes it late. */
import { useCallback, useSyncExternalStore } from "react";
import { kept } from "../kept";

export interface Timer {
  key: string;
  label: string;
  /** Of its step. */
  address: string;
  /** As `Date.now()` counts. */
  end: number;
  pausedAt: number | null;
}

const TICK_MS = 250;
const store = kept<Timer[]>("timers", []);

export const secondsLeft = ({ end, pausedAt }: Timer, now: number) =>
  Math.max(Math.ceil((end - (pausedAt ?? now)) / 1000), 0);

export const pausedOrResumed = (timer: Timer, now: number): Timer =>
  timer.pausedAt === null
    ? { ...timer, pausedAt: now }
    : { ...timer, end: timer.end + now - timer.pausedAt, pausedAt: null };

/** One that has run out counts the minute from now. */
export const withAMinuteMore = (timer: Timer, now: number): Timer => ({
  ...timer,
  end: Math.max(timer.end, timer.pausedAt ?? now) + 60_000,
});

export function startTimer(timer: Pick<Timer, "key" | "label" | "address">, seconds: number) {
  store.update((all) => [...all, { ...timer, end: Date.now() + seconds * 1000, pausedAt: null }]);
}

export function changeTimer(key: string, change: (timer: Timer, now: number) => Timer) {
  store.update((all) => all.map((each) => (each.key === key ? change(each, Date.now()) : each)));
}

export function removeTimer(key: string) {
  store.update((all) => all.filter((each) => each.key !== key));
}

/** Each with its whole seconds `left`, drawn again as those change. */
export function useTimers() {
  const timers = store.useValue();
  const subscribe = useCallback(
    (tick: () => void) => {
      const ticking = timers.length ? setInterval(tick, TICK_MS) : undefined;
      // A hidden tab's intervals may come once a minute, but its single timeouts come on time.
      const ends = timers.map(({ end }) => setTimeout(tick, end - Date.now() + 1));
      return () => {
        clearInterval(ticking);
        ends.forEach(clearTimeout);
      };
    },
    [timers],
  );
  const read = () => timers.map((timer) => secondsLeft(timer, Date.now())).join();
  const left = useSyncExternalStore(subscribe, read).split(",");
  return timers.map((timer, index) => ({ ...timer, left: Number(left[index]) }));
}
