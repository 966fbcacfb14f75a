import { change } from "./address";

interface Props {
  /** The parameter of the address that it sets. */
  name: string;
  label: string;
  value: string | null | undefined;
  choices: Record<string, string>;
}

export function Choice({ name, label, value, choices }: Props) {
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => change({ [name]: event.target.value || null })}
    >
      {Object.entries(choices).map(([key, title]) => (
        <option key={key} value={key}>
          {title}
        </option>
      ))}
    </select>
  );
}
