import { useMemo, type ComponentProps } from "react";
import type { Game } from "../labels";
import { ReviewBar } from "../review/ReviewBar";
import { useGameReview } from "../review/useGameReview";
import { GameView } from "./GameView";

type Props = ComponentProps<typeof GameView> & { id: string; number: number; game: Game };

/** A game of the library, which an engine can review. */
export function StoredGame({ id, number, game, ...view }: Props) {
  const { reviewing, incomplete, evaluations } = useGameReview(id, number, game);
  const reviewed = useMemo(() => ({ ...game, evaluations }), [game, evaluations]);
  const tools = incomplete && (
    <ReviewBar reviewing={reviewing} action="Review this game">
      An engine can draw its graph.
    </ReviewBar>
  );
  return <GameView {...view} game={reviewed} tools={tools} />;
}
