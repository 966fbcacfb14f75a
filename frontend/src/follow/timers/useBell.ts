import { useEffect } from "react";

const HERTZ = 1760;
const BEATS = [0, 0.18, 0.36, 0.54]; // seconds
const BEAT = 0.1;
const ROUND_MS = 1500;

let audio: AudioContext | undefined;

/** A browser makes no sound until it has been asked to during a press. */
export function wakeBell() {
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

function strike() {
  wakeBell();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([300, 100, 300]);
  // Notes that a silenced context is given would all sound at once later.
  if (audio?.state !== "running") return;
  for (const beat of BEATS) {
    const at = audio.currentTime + beat;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.value = HERTZ;
    volume.gain.setValueAtTime(0.8, at).exponentialRampToValueAtTime(0.01, at + BEAT);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + BEAT);
  }
}

/** Sounds for as long as it is `ringing`. While it is `set`, any press makes it ready to. */
export function useBell(set: boolean, ringing: boolean) {
  useEffect(() => {
    if (!set) return;
    const listening = new AbortController();
    for (const type of ["click", "keydown"])
      addEventListener(type, wakeBell, { signal: listening.signal });
    return () => listening.abort();
  }, [set]);

  useEffect(() => {
    if (!ringing) return;
    strike();
    const rounds = setInterval(strike, ROUND_MS);
    return () => clearInterval(rounds);
  }, [ringing]);
}
