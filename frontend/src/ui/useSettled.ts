import { useEffect, useState } from "react";

const PAUSE_MS = 250;

/** The value as it was when it last stopped changing, such as a field between keystrokes. */
export function useSettled<T>(value: T) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
