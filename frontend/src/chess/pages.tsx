import type { AnalysisDetail } from "../api/types";
import { useTitle, Warnings } from "../ui";
import { GameView } from "./game/GameView";
import { GamesBrowser } from "./games/GamesBrowser";

/** A finished upload: its one game, or its many. */
export function ChessAnalysis({ analysis: { id, result } }: { analysis: AnalysisDetail }) {
  if (result?.kind === "chess") return <GameView game={result} />;
  if (result?.kind !== "games") return null;
  return (
    <GamesBrowser upload={{ id, summary: result }}>
      <Warnings warnings={result.warnings} />
    </GamesBrowser>
  );
}

export function AllGamesPage() {
  useTitle("My games");
  return (
    <>
      <h1>My games</h1>
      <GamesBrowser />
    </>
  );
}

export function BoardPage() {
  useTitle("Board");
  return (
    <>
      <h1 className="visually-hidden">Board</h1>
      <GameView />
    </>
  );
}
