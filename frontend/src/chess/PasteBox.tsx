import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useId, useState } from "react";
import { useLocation } from "wouter";
import { ApiError } from "../api/client";
import { EXAMPLES } from "./examples";
import { labelQuery, saveMoves, type Game } from "./labels";
import { useSettled } from "../ui/useSettled";
import "./PasteBox.css";

const DRAFT = "chess-paste";
const LONGEST_DRAFT = 1e6; // browsers store only a few megabytes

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

/**
 * Names the opening while one types, and puts the game in the library. With `mend` it starts from
 * that text, and otherwise from what was last typed here, so that going back finds it again.
 */
export function PasteBox({ mend }: { mend?: string }) {
  const id = useId();
  const [, navigate] = useLocation();
  const client = useQueryClient();
  const [text, setText] = useState(() => mend ?? sessionStorage.getItem(DRAFT) ?? "");
  useEffect(() => {
    if (mend === undefined) sessionStorage.setItem(DRAFT, text.length > LONGEST_DRAFT ? "" : text);
  }, [mend, text]);
  const settled = useSettled(text);
  const blank = !text.trim();
  const preview = useQuery({ ...labelQuery(text), enabled: !blank && text === settled });

  const save = useMutation({
    async mutationFn() {
      const game = await client.fetchQuery(labelQuery(text)).catch((error: unknown) => {
        if (holdsSeveral(error)) return undefined;
        throw error;
      });
      // With not one legal move there is nothing to show, and the text is best mended here.
      if (game?.error && !game.moves.length) throw new Error(game.error.message);
      return saveMoves(text, game);
    },
    onSuccess: (analysis) => navigate(`/analyses/${analysis}`),
  });

  function change(next: string) {
    setText(next);
    save.reset();
  }

  return (
    <form
      className="paste-box card"
      onSubmit={(event) => {
        event.preventDefault();
        if (!blank && !save.isPending) save.mutate();
      }}
    >
      <label htmlFor={id}>
        {mend ? "Mend the text. It takes the faulty game’s place." : "Paste chess moves or a PGN"}
      </label>
      <textarea
        id={id}
        value={text}
        rows={mend ? 10 : 3}
        placeholder="1. e4 c5 2. Nf3 d6 3. d4 …"
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        aria-describedby={`${id}preview`}
        onChange={(event) => change(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
            event.currentTarget.form?.requestSubmit();
          }
        }}
      />
      <div className="row">
        <div id={`${id}preview`} className="paste-preview grow" role="status">
          {!blank && <Preview game={preview.data} error={save.error ?? preview.error} />}
        </div>
        <button className="button primary" disabled={blank || save.isPending}>
          {save.isPending ? "Analysing…" : "Analyse"}
        </button>
      </div>
      {!mend && (
        <div className="paste-examples row wrap" role="group" aria-label="Example games">
          <span className="muted small">Try</span>
          {Object.entries(EXAMPLES).map(([name, moves]) => (
            <button key={name} type="button" className="chip" onClick={() => change(moves)}>
              {name}
            </button>
          ))}
        </div>
      )}
    </form>
  );
}
