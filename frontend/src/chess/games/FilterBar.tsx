import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ListFilter, X } from "lucide-react";
import { useEffect, useId, useState } from "react";
import { api, unwrap } from "../../api/client";
import { count } from "../../hierarchy/format";
import { useIsPhone } from "../../shell/useWideWindow";
import { useSettled } from "../../ui/useSettled";
import { change, COLOURS, NO_FILTERS, SPEEDS, useParams, type Selection } from "./address";
import { Choice } from "./Choice";

export function usePlayers({ analysis, repeats }: Selection, q: string) {
  return useQuery({
    queryKey: ["analyses", "players", analysis, repeats, q],
    queryFn: () =>
      unwrap(api.GET("/api/v1/chess/players", { params: { query: { analysis, repeats, q } } })),
    placeholderData: keepPreviousData,
  }).data?.items;
}

/** One person may have a name on each site, so names add up. */
export function PlayerField({ selection }: { selection: Selection }) {
  const id = useId();
  const [text, setText] = useState("");
  const players = usePlayers(selection, useSettled(text));

  function add(name: string) {
    if (name.trim()) change({ player: [...new Set([...(selection.player ?? []), name.trim()])] });
    setText("");
  }

  return (
    <label className="field player-field">
      Player
      <input
        list={id}
        value={text}
        placeholder={selection.player?.length ? "Another name" : "Your name"}
        spellCheck={false}
        autoCapitalize="off"
        onChange={({ target, nativeEvent }) => {
          const { inputType = "insertReplacementText" } = nativeEvent as Partial<InputEvent>;
          const picked = inputType === "insertReplacementText";
          if (picked && players?.some(({ name }) => name === target.value)) add(target.value);
          else setText(target.value);
        }}
        onKeyDown={(event) => event.key === "Enter" && add(text)}
        onBlur={() => add(text)}
      />
      <datalist id={id}>
        {players?.map(({ name, games }) => (
          <option key={name} value={name}>
            {name}: {count(games, "game")}
          </option>
        ))}
      </datalist>
    </label>
  );
}

/** A field that reaches the address once typing pauses. */
function TypedField(props: {
  name: string;
  label: string;
  type: string;
  value?: string | null;
  placeholder?: string;
}) {
  const { name, label, value, ...input } = props;
  const [text, setText] = useState(value ?? "");
  const settled = useSettled(text);
  useEffect(() => {
    change({ [name]: settled || null });
  }, [name, settled]);
  // The address also changes by other means, such as clearing the filters.
  const [seen, setSeen] = useState(value);
  if (seen !== value) {
    setSeen(value);
    if ((value ?? "") !== settled) setText(value ?? "");
  }
  return (
    <label className={`field ${input.type}-field`}>
      {label}
      <input
        {...input}
        max={input.type === "date" ? "9999-12-31" : undefined}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </label>
  );
}

export function FilterBar({
  selection,
  total,
}: {
  selection: Selection;
  total: number | undefined;
}) {
  const { q, colour, since, until, time_control } = selection;
  const params = useParams();
  const chosen = selection.player ?? [];
  const filtered = Object.keys(NO_FILTERS).some((name) => params.has(name));
  const isPhone = useIsPhone();
  const [unfolded, setUnfolded] = useState(false);
  const rating = chosen.length || colour ? "Opponent Elo" : "Mean Elo";

  const [first] = usePlayers(selection, "") ?? [];
  // Someone's own export has them in most of its games.
  const likely =
    !chosen.length && first && !!total && total > 1 && first.games > total / 2 && first;

  return (
    <section className="filter-bar card" aria-label="Filters">
      {isPhone && (
        <button
          className="button quiet"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          <ListFilter /> {unfolded ? "Hide the filters" : "Show the filters"}
        </button>
      )}
      <div className="filter-fields" hidden={isPhone && !unfolded}>
        <TypedField
          name="q"
          label="Search"
          type="search"
          value={q}
          placeholder="Opening, name, date"
        />
        <PlayerField selection={selection} />
        <label className="field">
          Colour
          <Choice
            name="colour"
            label="Colour"
            value={colour}
            choices={{ "": "Either colour", ...COLOURS }}
          />
        </label>
        <TypedField name="since" label="From" type="date" value={since} />
        <TypedField name="until" label="To" type="date" value={until} />
        <label className="field">
          Time control
          <Choice
            name="time_control"
            label="Time control"
            value={time_control?.[0]}
            choices={{ "": "Any", ...SPEEDS }}
          />
        </label>
        <TypedField
          name="min_rating"
          label={`${rating} from`}
          type="number"
          value={params.get("min_rating")}
        />
        <TypedField
          name="max_rating"
          label={`${rating} to`}
          type="number"
          value={params.get("max_rating")}
        />
      </div>
      {(filtered || likely) && (
        <div className="row wrap">
          {likely && (
            <button
              className="chip suggestion"
              onClick={() => change({ player: likely.name, sort: "points_lost" })}
            >
              Where does {likely.name} lose?
            </button>
          )}
          {chosen.map((name) => (
            <button
              key={name}
              className="chip"
              aria-label={`Remove ${name}`}
              onClick={() => change({ player: chosen.filter((other) => other !== name) })}
            >
              {name} <X />
            </button>
          ))}
          {filtered && (
            <button className="as-link small" onClick={() => change(NO_FILTERS)}>
              Clear the filters
            </button>
          )}
        </div>
      )}
    </section>
  );
}
