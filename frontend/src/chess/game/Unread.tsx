import { useState } from "react";
import { Banner } from "../../ui";
import type { Game } from "../labels";
import { PasteForm } from "../../ui/PasteForm";
import { useMoves } from "../useMoves";

export const isTypo = ({ code }: { code: string }) => code === "bad_side_line";

/** Why a game or one of its side lines stops early, with its whole text to mend. */
export function Unread({ game: { error, warnings, text } }: { game: Game }) {
  const [mending, setMending] = useState(false);
  const faults = [...(error ? [error] : []), ...warnings.filter(isTypo)];
  if (!faults.length) return null;
  const mend = text && (
    <button className="button" aria-expanded={mending} onClick={() => setMending(!mending)}>
      Mend the text
    </button>
  );
  return (
    <>
      <Banner tone={error ? "danger" : "caution"} actions={mend}>
        {faults.map(({ message }) => message).join(" ")}
      </Banner>
      {mending && text && <MendBox faulty={text} />}
    </>
  );
}

function MendBox({ faulty }: { faulty: string }) {
  const [text, setText] = useState(faulty);
  const moves = useMoves(text);
  return (
    <div className="card padded">
      <PasteForm
        label="Mend the text. It takes the faulty game’s place."
        rows={10}
        text={text}
        onChange={setText}
        {...moves}
      />
    </div>
  );
}
