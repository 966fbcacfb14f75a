import { isWorking } from "../../api/queries";
import { count } from "../../hierarchy/format";
import { SITES, type Import } from "./sources";

function told(state: Import) {
  const { games, status, waiting_until } = state;
  const site = SITES[state.site];
  if (status === "done") return games ? `${count(games, "game")} added.` : "No new games.";
  if (!isWorking(state)) {
    const kept = games ? `${count(games, "game")} kept.` : "";
    return status === "cancelled" ? `Stopped. ${kept}` : kept;
  }
  const soFar = games && state.player ? `${count(games, "game")} so far.` : "";
  if (waiting_until)
    return `${soFar} ${site} needs a pause, until ${new Date(waiting_until).toLocaleTimeString()}.`;
  if (!soFar) return `Asking ${site}…`;
  return state.site === "lichess" ? `${soFar} Lichess sends 20 a second, the newest first.` : soFar;
}

/** How far an import is, or how it ended. */
export function ImportState({ state }: { state: Import }) {
  return (
    <div className="import-state grow">
      {state.error && <p className="refused">{state.error.message}</p>}
      <p className="muted">{told(state)}</p>
      {state.warnings.map(({ code, message }) => (
        <p key={code} className="paste-warning">
          {message}
        </p>
      ))}
      {isWorking(state) && <progress aria-label="Fetching games" />}
    </div>
  );
}
