import type { CSSProperties } from "react";
import type { Schemas } from "../api/types";

export type Recording = Schemas["ComparedRecording"];
export type Stretch = Schemas["Stretch"];
export type Play = (recording: Recording, stretch: Stretch) => void;

// The golden angle keeps any number of neighbouring steps apart.
export const hueOf = (step: number) => ({ "--hue": (150 + step * 137.5) % 360 }) as CSSProperties;
