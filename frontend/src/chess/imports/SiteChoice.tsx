import { useId } from "react";
import { SITES, type Site } from "./sources";

export function SiteChoice({ site, onChange }: { site: Site; onChange: (site: Site) => void }) {
  const id = useId();
  return (
    <span className="row" role="radiogroup" aria-label="Site">
      {(Object.keys(SITES) as Site[]).map((each) => (
        <label key={each} className="site-choice">
          <input type="radio" name={id} checked={each === site} onChange={() => onChange(each)} />
          {SITES[each]}
        </label>
      ))}
    </span>
  );
}
