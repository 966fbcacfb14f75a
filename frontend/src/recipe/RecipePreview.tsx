import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { formatClock } from "../hierarchy/format";
import { useSettled } from "../ui/useSettled";
import { Banner, Failure } from "../ui";
import "./recipe.css";

type Reading = Schemas["RecipeReading"];
type Role = Schemas["RecipeLine"]["role"];

const GROUPS: Record<Role, string> = {
  ingredient: "Ingredients",
  step: "Steps",
  other: "Left out",
};
const ROLES = Object.keys(GROUPS) as Role[];

/** The form that the server takes at its word, so that a moved line stays where it was put. */
function exactText({ title, servings, lines }: Reading) {
  const facts = (title ? `Title: ${title}\n` : "") + (servings ? `Servings: ${servings}\n` : "");
  const groups = ROLES.map((role) => {
    const texts = lines.filter((line) => line.role === role).map(({ text }) => `${text}\n`);
    return `[${GROUPS[role]}]\n${texts.join("")}`;
  });
  return [facts, ...groups].join("\n").trimStart();
}

interface Props {
  text: string;
  /** The video's, where it is known. */
  length?: number;
  onChange: (text: string) => void;
}

/** How a paste is read, line by line. Moving a line rewrites the paste. */
export function RecipePreview({ length, ...props }: Props) {
  const commentary = useSettled(props.text);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["recipe", commentary, length],
    queryFn: () => unwrap(api.POST("/api/v1/recipes/read", { body: { commentary, length } })),
    enabled: commentary.trim() !== "",
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  // The rewritten text has lost the order between its groups, which the next move needs.
  const [moved, setMoved] = useState<Reading>();
  const isMoved = moved && exactText(moved) === props.text;
  const current = commentary === props.text && !isPlaceholderData;
  const reading = isMoved ? moved : data;

  if (!props.text.trim()) return null;
  if (error) return <Failure error={error} />;
  if (!reading) return null;

  const chapters = reading.lines.some(({ role }) => role === "step") ? [] : reading.chapters;
  const isChapter = (line: string) => chapters.some(({ text }) => text && line.includes(text));

  const move = (index: number, role: Role) => {
    const lines = reading.lines.map((line, at) => (at === index ? { ...line, role } : line));
    setMoved({ ...reading, lines });
    props.onChange(exactText({ ...reading, lines }));
  };

  return (
    <section className="recipe-preview" aria-label="How the recipe is read">
      {current && data?.fault && <Banner tone="danger">{data.fault}</Banner>}
      {(reading.title ?? reading.servings) && (
        <p dir="auto">
          <b>{reading.title}</b>{" "}
          {reading.servings && <span className="chip">Servings: {reading.servings}</span>}
        </p>
      )}
      {chapters.length > 0 && (
        <details open>
          <summary>
            Chapters <span className="muted">{chapters.length}</span>
          </summary>
          <ol className="bare-list" aria-label="Chapters">
            {chapters.map(({ start, text }) => (
              <li key={start}>
                <time className="muted">{formatClock(start)}</time> <bdi>{text}</bdi>
              </li>
            ))}
          </ol>
        </details>
      )}
      {ROLES.map((role) => {
        const lines = [...reading.lines.entries()].filter(
          ([, line]) => line.role === role && !(role === "other" && isChapter(line.text)),
        );
        if (!lines.length) return null;
        return (
          <details key={role} className={role} open={role !== "other"}>
            <summary>
              {GROUPS[role]} <span className="muted">{lines.length}</span>
            </summary>
            <ol className="bare-list" aria-label={GROUPS[role]}>
              {lines.map(([index, { text }]) => (
                <li key={index} className="row">
                  <span className="grow" dir="auto">
                    {text}
                  </span>
                  <select
                    aria-label={`Move “${text}”`}
                    value={role}
                    disabled={!current && !isMoved}
                    onChange={({ target }) => move(index, target.value as Role)}
                  >
                    <option value="step">Step</option>
                    <option value="ingredient">Ingredient</option>
                    <option value="other">Left out</option>
                  </select>
                </li>
              ))}
            </ol>
          </details>
        );
      })}
    </section>
  );
}
