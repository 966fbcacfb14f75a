import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useId, useState } from "react";
import type { Concept } from "../../api/types";
import { labelQuery } from "../labels";
import { lineAsPgn, type Numbering } from "./replay";
import { useInSight } from "../useInSight";
import type { Line } from "./useLine";

interface Props {
  line: Line;
  numbering: Numbering;
  selected: Concept | undefined;
}

export function MoveList({ line: { moves, ply, seek, analysis }, numbering, selected }: Props) {
  const list = useInSight<HTMLDivElement>(ply);
  return (
    // One tab stop: the page's arrow keys walk the moves.
    <div ref={list} className="move-list" role="group" aria-label="Move list" tabIndex={0}>
      {!moves.length && <p className="muted">Move a piece, or type a move below.</p>}
      {moves.map((san, index) => (
        <button
          key={index}
          tabIndex={-1}
          aria-label={numbering.move(moves, index)}
          aria-current={index + 1 === ply}
          data-selected={!!selected && selected.start <= index && index < selected.end}
          data-left-theory={index === analysis?.left_theory}
          title={
            index === analysis?.left_theory ? "The first move outside named theory" : undefined
          }
          onClick={() => seek(index + 1)}
        >
          {(numbering.isWhite(index) || index === 0) && (
            <small>
              {numbering.number(index)}
              {numbering.isWhite(index) ? "." : "…"}
            </small>
          )}
          {san}
        </button>
      ))}
    </div>
  );
}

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
