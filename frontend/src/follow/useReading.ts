import { useEffect, useState } from "react";

const STOPPED = ["canceled", "interrupted"];

/** While it is on, the browser reads these lines aloud, and the next ones as they come. */
export function useReading(lines: string[], language: string | null) {
  const [state, setState] = useState<"off" | "on" | "failed">("off");
  const text = lines.join("\n");
  useEffect(() => {
    if (state !== "on") return;
    // A voice from the network would send the steps to the browser's maker.
    const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
    const suited = voices.filter(({ lang }) => lang.startsWith(language ?? navigator.language));
    const voice =
      suited.find((each) => each.default) ??
      suited.find(({ lang }) => lang === navigator.language) ??
      suited[0];
    // Line by line, since Chrome cuts a long utterance off.
    for (const line of text.split("\n")) {
      const utterance = new SpeechSynthesisUtterance(line);
      if (language) utterance.lang = language;
      if (voice) utterance.voice = voice;
      utterance.onerror = ({ error }) => STOPPED.includes(error) || setState("failed");
      speechSynthesis.speak(utterance);
    }
    return () => speechSynthesis.cancel();
  }, [state, text, language]);

  // Chrome lists its voices only some time after it is first asked.
  useEffect(() => void window.speechSynthesis?.getVoices(), []);

  function toggle() {
    setState(state === "on" ? "off" : "speechSynthesis" in window ? "on" : "failed");
  }
  return { on: state === "on", failed: state === "failed", toggle };
}
