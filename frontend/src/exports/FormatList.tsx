import {
  Braces,
  Captions,
  ChartScatter,
  ChessKnight,
  CookingPot,
  File,
  FileText,
  Film,
  FolderArchive,
  Images,
  ListOrdered,
  LoaderCircle,
  Printer,
  Rows3,
  Table,
  Tags,
  type LucideIcon,
} from "lucide-react";
import { useId, type ReactNode } from "react";
import type { Schemas } from "../api/types";

type Format = Schemas["ExportFormat"];
type Name = Format["name"];

// The server says which formats can work. This sorts them by what one wants to do with them.
const GROUPS = {
  "Print, send or keep": ["card", "recipe", "markdown", "markdown-zip"],
  "Study the games elsewhere": ["pgn"],
  "Add chapters": ["youtube", "video", "vtt", "srt"],
  "Work with the data": ["csv", "json", "label-studio", "elan", "collection", "vectors"],
} satisfies Record<string, Name[]>;

const ABOUT: Partial<Record<Name, [LucideIcon, string]>> = {
  card: [Printer, "A page to print or to save as a PDF"],
  recipe: [CookingPot, "For Mealie, Tandoor and other recipe managers"],
  markdown: [FileText, "The steps as text, for notes or a ticket"],
  "markdown-zip": [Images, "A zip, for a wiki or a repository"],
  pgn: [ChessKnight, "The moves, with their opening tags"],
  youtube: [ListOrdered, "Text to paste into a description"],
  video: [Film, "The same picture and sound, not re-encoded"],
  vtt: [Captions, "For players on the web"],
  srt: [Captions, "For desktop players and editors"],
  csv: [Table, "For a spreadsheet"],
  json: [Braces, "Everything, as the API gives it"],
  "label-studio": [Tags, "Pre-annotations to review"],
  elan: [Rows3, "A tier of steps and one of actions"],
  vectors: [ChartScatter, "A NumPy file, with a row for every step and action"],
  collection: [FolderArchive, "To score or train a model on your corrections"],
};

interface Props {
  formats: Format[];
  busy: Name | undefined;
  /** Where a format opens in a tab, in place of a download. */
  pageOf: (name: Name) => string | undefined;
  onChoose: (name: Name) => void;
  /** The choice between steps and actions, which only chapters have. */
  level: ReactNode;
}

export function FormatList({ formats, busy, pageOf, onChoose, level }: Props) {
  const id = useId();
  const placed: Name[] = Object.values(GROUPS).flat();
  const others = formats.map(({ name }) => name).filter((name) => !placed.includes(name));
  const groups = { ...GROUPS, "Work with the data": [...GROUPS["Work with the data"], ...others] };

  function item({ name, title }: Format) {
    const [Icon, about] = ABOUT[name] ?? [File, ""];
    const page = pageOf(name);
    const face = (
      <>
        {busy === name ? <LoaderCircle className="spinning" /> : <Icon />}
        <span>
          <b>{title}</b> <span className="muted small">{busy === name ? "Preparing…" : about}</span>
        </span>
      </>
    );
    return (
      <li key={name}>
        {page ? (
          <a href={page} target="_blank">
            {face}
          </a>
        ) : (
          <button onClick={() => busy === name || onChoose(name)}>{face}</button>
        )}
      </li>
    );
  }

  return Object.entries(groups).map(([purpose, names]: [string, Name[]], index) => {
    const offered = names.flatMap((name) => formats.find((it) => it.name === name) ?? []);
    if (!offered.length) return null;
    return (
      <section key={purpose} className="format-group" aria-labelledby={id + index}>
        <div className="row">
          <h3 id={id + index} className="grow">
            {purpose}
          </h3>
          {names.includes("vtt") && level}
        </div>
        <ul className="formats bare-list">{offered.map(item)}</ul>
      </section>
    );
  });
}
