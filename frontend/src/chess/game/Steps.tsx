import { ArrowUpDown, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { IconButton } from "../../ui";
import type { Stepping } from "./useStepKeys";

export function Steps({ ply, length, seek, flip }: Stepping) {
  // Not `disabled`, which would drop the keyboard's focus on reaching either end.
  const back = { "aria-disabled": ply === 0 };
  const on = { "aria-disabled": ply === length };
  return (
    <div className="steps row" role="group" aria-label="Step through the game">
      <IconButton icon={ChevronFirst} label="Start (Home)" {...back} onClick={() => seek(0)} />
      <IconButton
        icon={ChevronLeft}
        label="Previous move (←)"
        {...back}
        onClick={() => seek(ply - 1)}
      />
      <IconButton icon={ChevronRight} label="Next move (→)" {...on} onClick={() => seek(ply + 1)} />
      <IconButton icon={ChevronLast} label="Last move (End)" {...on} onClick={() => seek(length)} />
      <IconButton icon={ArrowUpDown} label="Flip the board (F)" onClick={flip} />
    </div>
  );
}
