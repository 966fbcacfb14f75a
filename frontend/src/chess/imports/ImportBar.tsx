import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { isWorking } from "../../api/queries";
import { ImportState } from "./ImportState";
import { SiteChoice } from "./SiteChoice";
import { isChessLink, SITES, type Import, type Site } from "./sources";
import { useImports } from "./useImports";
import "../moves.css";
import "./imports.css";

const NOBODY = ["unknown_player", "no_games"];

/** The players whose games have been fetched, and a way to add another. */
export function ImportBar() {
  const [site, setSite] = useState<Site>("lichess");
  const [text, setText] = useState("");
  const { items, started, start, stop, error } = useImports(
    (page) => {
      setText("");
      const [path, query] = page.split("?");
      const player = new URLSearchParams(query).get("player") ?? "";
      // Fetching more of the games on show keeps the filters and the view.
      const shown = new URLSearchParams(location.search).getAll("player").includes(player);
      if (path !== location.pathname || !shown) navigate(page);
    },
    { listed: true },
  );
  // One that is seen at work stays to tell how it ended.
  const [watched, setWatched] = useState<string[]>([]);
  const fresh = items.filter((item) => isWorking(item) && !watched.includes(item.id));
  if (fresh.length) setWatched([...watched, ...fresh.map(({ id }) => id)]);
  const isRecent = ({ id }: Import) => id === started?.id || watched.includes(id);
  const isPlayer = (item: Import) => !!item.player && !NOBODY.includes(item.error?.code ?? "");

  return (
    <>
      <form
        className="import-form row wrap"
        aria-label="Games from Lichess and Chess.com"
        onSubmit={(event) => {
          event.preventDefault();
          const given = text.trim();
          start.mutate(isChessLink(given) ? { url: given } : { site, player: given });
        }}
      >
        <input
          className="grow"
          aria-label="User name or link"
          placeholder="Your user name, or a link"
          value={text}
          spellCheck={false}
          autoCapitalize="off"
          onChange={(event) => setText(event.target.value)}
        />
        <SiteChoice site={site} onChange={setSite} />
        <button className="button" disabled={!text.trim() || start.isPending}>
          Fetch games
        </button>
      </form>
      <div className="imports" role="status">
        {error && <p className="refused">{error.message}</p>}
        {items
          .filter((item) => isPlayer(item) || isRecent(item))
          .map((item) => (
            <div key={item.id} className="import row wrap">
              <span>
                {isPlayer(item) ? (
                  <Link href={`/games?player=${encodeURIComponent(item.player!)}`}>
                    {item.player}
                  </Link>
                ) : (
                  (item.player ?? `A ${item.kind}`)
                )}{" "}
                on {SITES[item.site]}
              </span>
              <ImportState state={item} />
              {isWorking(item) ? (
                <button className="button" onClick={() => stop.mutate(item.id)}>
                  Stop
                </button>
              ) : (
                isPlayer(item) && (
                  <button
                    className="button quiet"
                    onClick={() => start.mutate({ site: item.site, player: item.player })}
                  >
                    <RefreshCw /> {item.status === "done" ? "Fetch new games" : "Go on"}
                  </button>
                )
              )}
            </div>
          ))}
      </div>
    </>
  );
}
