import { useEffect, useMemo } from "react";
import { navigate } from "wouter/use-browser-location";
import { useUrlParam } from "../shell/useUrlParam";
import { kept } from "./kept";

const FRESH = { factor: 1, metric: false, ticked: [] as string[], last: 0 };
export type Choices = typeof FRESH;

/** The scale, the ticks, and the last step that was open, from 1. */
export function useChoices(id: string) {
  const store = useMemo(() => kept(`follow.${id}`, FRESH), [id]);
  const choose = useMemo(
    () => (changes: Partial<Choices>) => store.update((old) => ({ ...old, ...changes })),
    [store],
  );
  return [store.useValue(), choose] as const;
}

export const stepAddress = (id: string, step: number) =>
  `/analyses/${id}?mode=follow${step ? `&step=${step}` : ""}`;

/** The step in the address, from 1, or 0 for the overview. The browser's Back leaves the steps. */
export function usePlace(id: string, steps: number, choose: (changes: Partial<Choices>) => void) {
  const [param] = useUrlParam("step");
  const place = Math.min(Math.max(Math.floor(Number(param)) || 0, 0), steps);
  useEffect(() => {
    if (place) choose({ last: place });
    scrollTo(0, 0);
  }, [place, choose]);

  function go(to: number) {
    const next = to > steps ? 0 : to;
    if (to > steps) choose({ last: 0 });
    if (next < 0 || next === place) return;
    const fromOverview = !place || history.state === "from overview";
    if (!next && fromOverview) history.back();
    else {
      const state = fromOverview ? "from overview" : null;
      navigate(stepAddress(id, next), { replace: place > 0, state });
    }
  }
  return [place, go] as const;
}
