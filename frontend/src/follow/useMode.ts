import { useEffect, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { setUrlParams, useUrlParam } from "../shell/useUrlParam";
import { useIsPhone } from "../shell/useWideWindow";

/**
 * Whether a video is being followed or edited. On a phone it is followed as soon as it is `ready`,
 * unless the address points at something in the editor.
 */
export function useMode(ready: boolean) {
  const [mode] = useUrlParam("mode");
  const phone = useIsPhone();
  // Judged once, so that turning the phone changes nothing.
  const [byDefault] = useState(() => {
    const params = new URLSearchParams(location.search);
    return phone && !["concept", "t", "view"].some((name) => params.has(name));
  });
  const following = ready && (mode ? mode === "follow" : byDefault);
  useEffect(() => {
    if (following) setUrlParams({ mode: "follow", concept: null, t: null, view: null });
  }, [following]);

  function switchTo(to: "follow" | "edit", second?: number | null) {
    navigate(`${location.pathname}?mode=${to}${second ? `&t=${second}` : ""}`);
    scrollTo(0, 0);
  }
  return [following, switchTo] as const;
}
