import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Dialog } from "../../ui";
import { Board } from "../game/Board";
import { Numbering, replay } from "../game/replay";
import "./review.css";

const GRADES = {
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};

interface Props {
  mistake: Schemas["Mistake"];
  onNext?: () => void;
  onClose: () => void;
}

/** The position of a mistake, to be played again. The engine says how good the new move is. */
export function Retry({ mistake, onNext, onClose }: Props) {
  const { fen, san: played, best, best_line } = mistake;
  const numbering = new Numbering({ FEN: fen });
  const [typed, setTyped] = useState("");
  const [told, setTold] = useState(false);
  const judge = useMutation({
    mutationFn: (san: string) => unwrap(api.POST("/api/v1/chess/judge", { body: { fen, san } })),
  });
  const { data: verdict, error, variables } = judge;
  const tried = error ? undefined : (verdict?.san ?? variables);
  const frames = useMemo(() => replay({ FEN: fen }, tried ? [tried] : []), [fen, tried]);
  const side = frames[0]!.position.turn;
  const good = verdict?.grade === "good";

  return (
    <Dialog title={`Find a better move than ${numbering.move([played], 0)}`} onClose={onClose}>
      <div className="retry-board">
        <Board
          frame={frames.at(-1)!}
          orientation={side}
          description="The position to try."
          onMove={tried ? undefined : judge.mutate}
        />
      </div>
      <div className="retry-verdict" role="status">
        {error ? (
          <p className="refused">{error.message}</p>
        ) : verdict ? (
          <p>
            <b className={good ? "better" : "refused"}>
              {numbering.move([verdict.san], 0)} is{" "}
              {good && verdict.san === best ? "the best move" : GRADES[verdict.grade]}.
            </b>{" "}
            {verdict.reply.length > 0 &&
              `Play may go on ${numbering.line([verdict.san, ...verdict.reply], 1)}.`}
          </p>
        ) : (
          <p className="muted">
            {tried ? "Asking the engine…" : `${side === "white" ? "White" : "Black"} to move.`}
          </p>
        )}
        {told && <p>The engine plays {numbering.line(best_line)}.</p>}
      </div>
      <form
        className="row wrap"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) judge.mutate(typed.trim());
          setTyped("");
        }}
      >
        <input
          className="retry-move grow"
          value={typed}
          maxLength={10}
          aria-label="Type a move"
          placeholder="Or type it"
          spellCheck={false}
          autoCapitalize="off"
          onChange={(event) => setTyped(event.target.value)}
        />
        {tried && (
          <button type="button" className="button" onClick={judge.reset}>
            Take back
          </button>
        )}
        {best && !told && (
          <button type="button" className="button" onClick={() => setTold(true)}>
            Show the move
          </button>
        )}
        {onNext && (
          <button type="button" className={good ? "button primary" : "button"} onClick={onNext}>
            Next
          </button>
        )}
      </form>
    </Dialog>
  );
}
