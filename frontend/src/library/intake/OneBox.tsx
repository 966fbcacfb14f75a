import { useState } from "react";
import { EXAMPLES, useMoves, useSiteGames } from "../../chess";
import { setDraft, useDraft } from "../../shell/drafts";
import { PasteForm } from "../../ui/PasteForm";
import { DropZone, useFiles } from "./DropZone";
import { linksIn } from "./links";
import { Sample } from "./Sample";
import { DEFAULTS, UploadOptions } from "./UploadOptions";
import { useVideoLinks } from "./useVideoLinks";

const PASTED = "pasted";

/** Takes whatever one has: a link, moves or files. */
export function OneBox() {
  const text = useDraft(PASTED) ?? "";
  const setText = (next: string) => setDraft(PASTED, next);
  const [options, setOptions] = useState(DEFAULTS);
  const files = useFiles(options);

  const links = linksIn(text);
  const onLeft = (left: string[]) => setText(left.join("\n"));
  const games = useSiteGames(text, links, onLeft);
  const videos = useVideoLinks(links, options, onLeft);
  const moves = useMoves(games || links.length ? "" : text);

  return (
    <section className="one-box card" aria-label="Add to the library">
      <PasteForm
        label="Paste chess moves, a link to a video, or a player’s name"
        placeholder={
          "https://www.youtube.com/watch?v=…\n1. e4 c5 2. Nf3 d6 3. d4 …\nYour name on Lichess or Chess.com"
        }
        rows={3}
        text={text}
        onChange={setText}
        oneLine={!!games || links.length > 0}
        {...(games ?? (links.length ? videos : moves))}
      />
      <DropZone {...files} />
      <UploadOptions value={options} onChange={setOptions} />
      <div className="paste-examples row wrap">
        <span className="muted small">Try</span>
        <Sample onFile={(file) => files.add([[file]])} />
        <div role="group" aria-label="Example games">
          {Object.entries(EXAMPLES).map(([name, game]) => (
            <button key={name} className="chip" onClick={() => setText(game)}>
              {name}
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}
