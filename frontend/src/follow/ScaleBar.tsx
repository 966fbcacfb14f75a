import { Minus, Plus } from "lucide-react";
import { IconButton, InlineInput } from "../ui";
import { formatFactor, formatYield, type Scale, type Walkthrough } from "./walkthrough";

const FACTORS = [0.5, 1, 2, 3];
const [LEAST, MOST] = [0.01, 100];

interface Props extends Scale {
  makes: Walkthrough["makes"];
  onChange: (changes: Partial<Scale>) => void;
}

export function ScaleBar({ makes, factor, metric, onChange }: Props) {
  const scaleBy = (by: number) => by >= LEAST && by <= MOST && onChange({ factor: by });
  const usual = makes?.count ?? 0;
  const count = Number((usual * factor).toFixed(6));
  const other = !FACTORS.includes(factor);

  function typed(text: string) {
    const [above = "", below = "1"] = text.replace(",", ".").split("/");
    scaleBy(parseFloat(above) / parseFloat(below));
  }

  return (
    <div className="scale-bar">
      {makes && usual > 0 && (
        <div className="servings" role="group" aria-label="Servings">
          <IconButton
            icon={Minus}
            label="Fewer"
            disabled={count <= 1}
            onClick={() => scaleBy((Math.ceil(count) - 1) / usual)}
          />
          <output dir="auto">{formatYield(makes)}</output>
          <IconButton
            icon={Plus}
            label="More"
            onClick={() => scaleBy((Math.floor(count) + 1) / usual)}
          />
        </div>
      )}
      <div className="factors" role="group" aria-label="Scale">
        {FACTORS.map((each) => (
          <button key={each} aria-pressed={each === factor} onClick={() => scaleBy(each)}>
            {formatFactor(each)}
          </button>
        ))}
        <InlineInput
          aria-label="Another factor"
          placeholder="Other"
          inputMode="decimal"
          data-chosen={other}
          value={other ? `${Number(factor.toPrecision(3))}×` : ""}
          onFocus={({ target }) => target.select()}
          onCommit={typed}
        />
      </div>
      <button
        className="button"
        data-repeats
        aria-pressed={metric}
        onClick={() => onChange({ metric: !metric })}
      >
        Metric
      </button>
    </div>
  );
}
