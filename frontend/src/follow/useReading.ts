import { useEffect, useState } from "react";

const STOPPED = ["canceled", "interrupted"];

/**
 * A voice of this device's own, since one from the network sends the text to the browser's maker.
 * Null leaves the choice to a browser that has no such voices. Undefined is none.
 */
function voiceFor(language: string | null) {
  const voices = window.speechSynthesis?.getVoices();
  const suited = (voices ?? []).filter(
    ({ lang, localService }) =>
      localService && lang.startsWith(language ?? navigator.language.slice(0, 2)),
  );
  return (
    suited.find((voice) => voice.default) ??
    suited.find(({ lang }) => lang === navigator.language) ??
    suited[0] ??
    (voices?.every(({ localService }) => localService) ? null : undefined)
  );
}

/** While it is on, the browser reads these lines aloud, and the next ones as they come. */
export function useReading(lines: string[], language: string | null) {
  const [state, setState] = useState<"off" | "on" | "failed">("off");
  const text = lines.join("\n");
  useEffect(() => {
    const voice = voiceFor(language); // Chrome lists its voices only once it has been asked
    if (state !== "on" || voice === undefined) return;
    // Line by line, since Chrome cuts a long utterance off.
    for (const line of text.split("\n")) {
      const utterance = new SpeechSynthesisUtterance(line);
      Object.assign(utterance, { voice, lang: language ?? "" });
      utterance.onerror = ({ error }) => STOPPED.includes(error) || setState("failed");
      speechSynthesis.speak(utterance);
    }
    return () => speechSynthesis.cancel();
  }, [state, text, language]);

  function toggle() {
    setState(state === "on" ? "off" : voiceFor(language) === undefined ? "failed" : "on");
  }
  return { on: state === "on", failed: state === "failed", toggle };
}
