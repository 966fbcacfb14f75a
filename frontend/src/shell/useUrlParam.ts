import { useCallback } from "react";
import { useSearch } from "wouter";
import { navigate } from "wouter/use-browser-location";

/** Change some of the address's parameters without adding to the browser's history. */
export function setUrlParams(changes: Record<string, string | null>) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href !== location.href) navigate(url, { replace: true });
}

/** State that lives in the address, so that a reload or a shared link restores it. */
export function useUrlParam(name: string) {
  useSearch();
  // Read from the address itself: wouter's copy is already decoded once.
  const value = new URLSearchParams(location.search).get(name);
  const set = useCallback((next: string | null) => setUrlParams({ [name]: next }), [name]);
  return [value, set] as const;
}
