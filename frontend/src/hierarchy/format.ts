import type { Concept } from "../api/types";
import type { Span, Unit } from "./tree";

/** "1:05", or "1:01:05"; with tenths, "1:05.3". */
export function formatClock(seconds: number, tenths = false) {
  const total = tenths ? Math.round(seconds * 10) : Math.floor(seconds + 0.005) * 10;
  const whole = Math.floor(total / 10);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (number: number) => String(number).padStart(2, "0");
  const lead = hours ? `${hours}:${pad(minutes)}` : minutes;
  return `${lead}:${pad(whole % 60)}${tenths ? `.${total % 10}` : ""}`;
}

const WITH_UNITS =
  /^(?:(\d+) ?h ?)?(?:(\d+(?:\.\d+)?) ?m(?:ins?|inutes?)? ?)?(?:(\d+(?:\.\d+)?) ?s(?:ecs?|econds?)?)?$/i;

/** Seconds from "65", "1:05.3", "1:01:05", "20s" or "1 min 5 s"; undefined for anything else. */
export function parseClock(text: string) {
  const [whole, ...units] = WITH_UNITS.exec(text.replace(",", ".")) ?? [];
  if (whole) return units.reduce((sum, part) => sum * 60 + Number(part ?? 0), 0);
  if (!/^(\d+:){0,2}\d+([.,]\d*)?$/.test(text)) return undefined;
  const parts = text.replace(",", ".").split(":");
  return parts.reduce((sum, part) => sum * 60 + Number(part), 0);
}

const moveOf = (ply: number) => Math.floor(ply / 2) + 1;

export function formatPosition(position: number, unit: Unit) {
  if (unit === "second") return formatClock(position);
  if (position === 0) return "Start";
  return `Move ${moveOf(position - 1)}, ${position % 2 ? "White" : "Black"}`;
}

export function formatSpan({ start, end }: Span, unit: Unit) {
  if (unit === "second") {
    const short = formatClock(start) === formatClock(end);
    return `${formatClock(start, short)}–${formatClock(end, short)}`;
  }
  const [first, last] = [moveOf(start), moveOf(end - 1)];
  return first === last ? `move ${first}` : `moves ${first}–${last}`;
}

export const count = (number: number, noun: string, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

export const isChapter = ({ evidence }: Concept) => evidence?.[0]?.kind === "chapter";

export const SOURCES: Record<Concept["caption_source"], string> = {
  generated: "Generated",
  commentary: "From the recipe",
  speech: "From speech",
  screen: "From the screen",
  moves: "Moves",
  user: "Yours",
  concept_type: "Its type's name",
  none: "Unnamed",
};
