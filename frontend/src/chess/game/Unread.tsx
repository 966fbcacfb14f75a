import { useState } from "react";
import { Banner } from "../../ui";
import type { Game } from "../labels";
import { PasteBox } from "../PasteBox";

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
      {mending && text && <PasteBox mend={text} />}
    </>
  );
}
