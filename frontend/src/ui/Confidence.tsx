import type { CSSProperties } from "react";

const LOW = 0.45;
const HIGH = 0.7;

/** Only a `calibrated` confidence is a chance, and shown as one. Any other merely ranks. */
export function Confidence({ value, calibrated }: { value: number; calibrated?: boolean }) {
  const percent = `${Math.round(value * 100)}%`;
  const rank = value < LOW ? "low" : value < HIGH ? "medium" : "high";
  return (
    <span className="confidence" title={`Confidence: ${calibrated ? percent : rank}`}>
      <i style={{ "--share": percent } as CSSProperties} />
      {calibrated ? percent : rank === "low" && "Unsure"}
      <span className="visually-hidden"> {calibrated ? "confident" : `${rank} confidence`}</span>
    </span>
  );
}
