import { CopyButton } from "./CopyButton";
import { ScaleBar } from "./ScaleBar";
import type { Choices } from "./useProgress";
import { formatFactor, keysOf, shoppingList, type Need, type Walkthrough } from "./walkthrough";
import { Words } from "./Words";

/** It says so if the recipe is scaled and its amount is not. */
export function NeedLine({ need, scaled }: { need: Need; scaled: boolean }) {
  return (
    <>
      <span className="need" dir="auto">
        <Words line={need} />
      </span>
      {scaled && need.unscaled === "unclear" && <small className="tag caution">not scaled</small>}
    </>
  );
}

interface Props {
  shown: Walkthrough & { factor: number };
  choices: Choices;
  choose: (changes: Partial<Choices>) => void;
}

/** The ingredients, to scale, tick and copy. */
export function Needs({ shown, choices, choose }: Props) {
  const { ingredients, factor } = shown;
  const keys = keysOf(ingredients);
  const ticked = new Set(choices.ticked);
  const left = ingredients.filter((_, index) => !ticked.has(keys[index]!));
  const unmeasured = ingredients.some((need) => need.unscaled === "no_amount");

  function toggle(key: string) {
    if (!ticked.delete(key)) ticked.add(key);
    choose({ ticked: [...ticked] });
  }

  return (
    <section className="needs" aria-labelledby="needs">
      <div className="row">
        <h2 id="needs" className="grow">
          {shown.is_recipe ? "Ingredients" : "What you need"}
        </h2>
        <CopyButton
          text={left.length ? shoppingList(shown, left, factor) : null}
          label={left.length < ingredients.length ? `Copy the ${left.length} left` : "Copy list"}
        />
      </div>
      {shown.is_recipe && (
        <ScaleBar
          makes={shown.makes}
          factor={choices.factor}
          metric={choices.metric}
          onChange={choose}
        />
      )}
      {factor !== 1 && (
        <p className="muted" role="status">
          Amounts in bold are {formatFactor(factor)}, in the steps too. Times are not.
          {unmeasured && " What has no amount cannot be scaled: judge it by eye."}
        </p>
      )}
      <ul className="bare-list" aria-labelledby="needs">
        {ingredients.map((need, index) => (
          <li key={keys[index]}>
            <label>
              <input
                type="checkbox"
                checked={ticked.has(keys[index]!)}
                onChange={() => toggle(keys[index]!)}
              />
              <NeedLine need={need} scaled={factor !== 1} />
              {factor !== 1 && need.unscaled === "no_amount" && (
                <small className="aside">no amount</small>
              )}
            </label>
          </li>
        ))}
      </ul>
      {left.length < ingredients.length && (
        <button className="button quiet muted" onClick={() => choose({ ticked: [] })}>
          Clear the ticks
        </button>
      )}
    </section>
  );
}
