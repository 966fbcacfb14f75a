import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { ApiError } from "../api/client";
import { labelQuery, saveMoves, type Game } from "./labels";
import type { Reading } from "../ui/PasteForm";
import { useSettled } from "../ui/useSettled";
import "./moves.css";

const holdsSeveral = (error: unknown) =>
  error instanceof ApiError && error.code === "several_games";

function Preview({ game, error }: { game: Game | undefined; error: Error | null }) {
  if (holdsSeveral(error))
    return <p className="muted">Several games: they get a list and a tree.</p>;
  if (error) return <p className="refused">{error.message}</p>;
  if (!game) return <p className="muted">Reading the moves…</p>;
  return (
    <>
      {game.opening && (
        <p>
          <b className="eco">{game.opening.eco}</b> {game.opening.name}
        </p>
      )}
      {game.warnings.map(({ code, message }) => (
        <p key={code} className="paste-warning small">
          {message}
        </p>
      ))}
      {game.error && <p className="refused">{game.error.message}</p>}
    </>
  );
}

/** Names the opening while one types, and puts the game in the library. */
export function useMoves(text: string): Reading {
  const [, navigate] = useLocation();
  const client = useQueryClient();
  const settled = useSettled(text);
  const preview = useQuery({ ...labelQuery(text), enabled: !!text.trim() && text === settled });

  const save = useMutation({
    async mutationFn(moves: string) {
      const game = await client.fetchQuery(labelQuery(moves)).catch((error: unknown) => {
        if (holdsSeveral(error)) return undefined;
        throw error;
      });
      // With not one legal move there is nothing to show, and the text is best mended here.
      if (game?.error && !game.moves.length) throw new Error(game.error.message);
      return saveMoves(moves, game);
    },
    onSuccess: (analysis) => navigate(`/analyses/${analysis}`),
  });

  const refusal = save.variables === text ? save.error : null;
  return {
    preview: <Preview game={preview.data} error={refusal ?? preview.error} />,
    submit: () => save.mutate(text),
    pending: save.isPending,
  };
}
