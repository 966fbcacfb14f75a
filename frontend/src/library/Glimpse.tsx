import { ChessKnight, Clapperboard } from "lucide-react";
import { Suspense } from "react";
import type { AnalysisEntry } from "../api/types";
import { StillBoard } from "../chess";
import { hueOf } from "../hierarchy/views";
import { Picture } from "../ui";

/** The top of a card: a frame, a game's board, or else the first steps. */
export function Glimpse({ entry: { kind, thumbnail, preview } }: { entry: AnalysisEntry }) {
  if (preview?.board) {
    return (
      <div className="picture glimpse-board">
        <Suspense>
          <StillBoard fen={preview.board} />
        </Suspense>
      </div>
    );
  }
  if (thumbnail || !preview?.lines.length) {
    return <Picture src={thumbnail} icon={kind === "chess" ? ChessKnight : Clapperboard} />;
  }
  return (
    <ol
      className="picture glimpse-lines bare-list"
      aria-label={kind === "chess" ? "Commonest openings" : "First steps"}
    >
      {preview.lines.map((line, index) => (
        <li key={index} className="row tinted" style={hueOf(index)}>
          <span className="number">{index + 1}</span>
          <bdi className="one-line">{line}</bdi>
        </li>
      ))}
    </ol>
  );
}
