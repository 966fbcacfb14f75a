import type { CSSProperties } from "react";

export function Confidence({ value }: { value: number }) {
  const percent = `${Math.round(value * 100)}%`;
  return (
    <span className="confidence" title={`Confidence: ${percent}`}>
      <i style={{ "--share": percent } as CSSProperties} />
      {percent}
      <span className="visually-hidden"> confident</span>
    </span>
  );
}
