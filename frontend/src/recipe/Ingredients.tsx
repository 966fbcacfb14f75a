import { Pencil, Trash2 } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import type { Concept, Ingredient } from "../api/types";
import type { Editor } from "../hierarchy/editor";
import { formatClock } from "../hierarchy/format";
import { hueOf } from "../hierarchy/views";
import { IconButton, InlineInput } from "../ui";
import { usersOf } from "./uses";
import "./recipe.css";

const LEAD_SECONDS = 0.5;

interface Props {
  editor: Editor;
  servings: string | null;
  /** Told the ids of the concepts that use the chosen ingredient. */
  onLight: (ids: ReadonlySet<string> | undefined) => void;
  onPlay: (second: number) => void;
  onSelect: (concept: Concept) => void;
}

/** What goes in. A click plays its moment, and lights the steps that use it. */
export function Ingredients({ editor, servings, onLight, onPlay, onSelect }: Props) {
  const { concepts, ingredients } = editor.state;
  const [chosen, setChosen] = useState(-1);
  const [renaming, setRenaming] = useState(-1);
  const lit = useMemo(
    () => ingredients[chosen] && usersOf(ingredients[chosen], concepts),
    [ingredients, chosen, concepts],
  );
  useEffect(() => {
    onLight(lit);
    return () => onLight(undefined);
  }, [lit, onLight]);

  function play(index: number, { start }: Ingredient) {
    setChosen(index);
    if (start !== null) onPlay(Math.max(start - LEAD_SECONDS, 0));
  }

  function remove(index: number) {
    setChosen(-1);
    editor.setIngredients(ingredients.toSpliced(index, 1));
  }

  // The server works out the name, the amount and the unit.
  const written = (text: string, start: number | null) => ({
    name: text,
    text,
    start,
    amount: null,
    unit: null,
  });

  return (
    <div className="ingredients-panel">
      <div className="ingredients panel-scroll">
        {servings && <p className="muted small">Servings: {servings}</p>}
        {!ingredients.length && <p className="muted">None was found. You can add them.</p>}
        <ul className="bare-list" aria-label="Ingredients">
          {ingredients.map((ingredient, index) => {
            const { text, start } = ingredient;
            return (
              <li key={index} aria-current={index === chosen}>
                <div className="row">
                  {index === renaming ? (
                    <InlineInput
                      autoFocus
                      className="inline-input grow"
                      aria-label="Ingredient"
                      value={text}
                      onCommit={(text) =>
                        editor.setIngredients(ingredients.with(index, written(text, start)))
                      }
                      onDone={() => setRenaming(-1)}
                    />
                  ) : (
                    <button
                      className="ingredient-line grow"
                      onClick={() => play(index, ingredient)}
                      onDoubleClick={() => setRenaming(index)}
                      onKeyDown={({ key, repeat }) => key === "Delete" && !repeat && remove(index)}
                    >
                      <time className="muted small">
                        {start === null ? "" : formatClock(start)}
                      </time>
                      <span dir="auto">{text}</span>
                    </button>
                  )}
                  <IconButton
                    icon={Pencil}
                    label={`Correct “${text}”`}
                    onClick={() => setRenaming(index)}
                  />
                  <IconButton
                    icon={Trash2}
                    label={`Remove “${text}”`}
                    data-once
                    onClick={() => remove(index)}
                  />
                </div>
              </li>
            );
          })}
        </ul>
        <InlineInput
          repeats
          aria-label="Add an ingredient"
          placeholder="Add an ingredient"
          value=""
          onCommit={(text) => editor.setIngredients([...ingredients, written(text, null)])}
        />
      </div>
      <div className="ingredient-uses" role="group" aria-label="Steps that use it">
        {!lit && ingredients.length > 0 && (
          <p className="muted small">Choose an ingredient to see the steps that use it.</p>
        )}
        {concepts.map(
          (step, high) =>
            lit?.has(step.id) && (
              <button
                key={step.id}
                className="tinted"
                style={hueOf(high)}
                onClick={() => onSelect(step)}
              >
                <b>{high + 1}</b> <bdi>{step.caption}</bdi>
              </button>
            ),
        )}
      </div>
    </div>
  );
}
