import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useId, useState } from "react";
import { labelQuery } from "../labels";
import { lineAsPgn } from "./replay";
import type { Line } from "./useLine";

/** Plays typed moves. The server reads them, so any notation will do and a bad one is explained. */
export function MoveInput({ line: { tags, moves, ply, play } }: { line: Line }) {
  const id = useId();
  const client = useQueryClient();
  const [text, setText] = useState("");
  const read = useMutation({
    async mutationFn(typed: string) {
      const pgn = `${lineAsPgn(tags, moves.slice(0, ply))} ${typed}`;
      const game = await client.fetchQuery(labelQuery(pgn));
      if (game.error) throw new Error(game.error.message);
      return game.moves;
    },
    onSuccess(played, typed) {
      play(played);
      // A quick typist has begun the next move by now.
      setText((now) => (now.startsWith(typed) ? now.slice(typed.length) : now));
    },
  });

  return (
    <form
      className="move-input"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !read.isPending) read.mutate(text);
      }}
    >
      {read.error && (
        <p id={id} className="refused small" role="alert">
          {read.error.message}
        </p>
      )}
      <input
        value={text}
        aria-label="Play a move"
        aria-invalid={read.isError}
        aria-describedby={read.isError ? id : undefined}
        placeholder="Type a move, such as Nf3, then Enter"
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        enterKeyHint="go"
        onChange={(event) => {
          setText(event.target.value);
          if (read.isError) read.reset();
        }}
      />
    </form>
  );
}
