import { useState } from "react";
import { Banner } from "../../ui";
import { PasteBox } from "../PasteBox";

/** Why a game stops early, with its whole text to mend. */
export function Unread({ message, text }: { message: string; text: string | null | undefined }) {
  const [mending, setMending] = useState(false);
  const mend = text && (
    <button className="button" aria-expanded={mending} onClick={() => setMending(!mending)}>
      Mend the text
    </button>
  );
  return (
    <>
      <Banner tone="danger" actions={mend}>
        {message}
      </Banner>
      {mending && text && <PasteBox mend={text} />}
    </>
  );
}
