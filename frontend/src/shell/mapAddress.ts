/** Places in the map of concepts, to which other pages link. */

type Params = Record<string, string> | string[][];

const mapAddress = (params: Params) => `/concepts?${new URLSearchParams(params)}`;

export const typeAddress = (type: { checkpoint: string; concept_type: string }) =>
  mapAddress({ type: type.concept_type, checkpoint: type.checkpoint });

/** Whose games are counted stays the same from one place to the next. */
export function chessAddress(params: Record<string, string> = {}) {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) =>
    ["player", "colour"].includes(name),
  );
  return mapAddress([["of", "chess"], ...Object.entries(params), ...kept]);
}

export const openingAddress = (opening: string) => chessAddress({ opening });

/** The group is the last of `moves`, from the index `start`. */
export const groupAddress = (moves: readonly string[], start: number) =>
  chessAddress({ moves: moves.join(" "), start: String(start) });
