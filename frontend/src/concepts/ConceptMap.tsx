import { useMemo, useState, type CSSProperties, type ReactElement } from "react";
import { Link } from "wouter";
import { hueOf } from "../hierarchy/views";
import { useIsPhone } from "../shell/useWideWindow";
import { centresOf, GAP, roomFor, scalesOf, type Edge } from "./layout";
import "./ConceptMap.css";

export interface MapNode {
  row: number;
  href: string;
  name: string;
  /** What a pointer is told, where `name` is cut short. */
  title?: string;
  /** How often it occurs, which sets its size, and the same in words. */
  count: number;
  detail: string;
  chosen: boolean;
  board?: ReactElement;
}

export interface Picture {
  rows: readonly string[];
  nodes: MapNode[];
  edges: Edge[];
  sequence?: number[];
}

// In pixels.
const WIDEST = { text: 190, board: 168 };
const BOARD = 116;
const TEXT_HEIGHT = 80;
const BOARD_LABEL = 52;
const PHONE = { text: 66, board: 76 };
const BETWEEN_ROWS = { text: 96, board: 64, phone: 0.14 };

/** Rows run across a wide window, and down a phone. */
function arrange({ rows, nodes, edges, sequence }: Picture, width: number, isPhone: boolean) {
  const kind = nodes.some(({ board }) => board) ? "board" : "text";
  const column = (width * (1 - BETWEEN_ROWS.phone)) / rows.length;
  const boxes = nodes.map((node) => ({ ...node, scale: 1, breadth: 0, depth: 0, from: 0 }));
  let [room, reached] = [isPhone ? 0 : width, 0];
  rows.forEach((_, row) => {
    const inRow = boxes.filter((box) => box.row === row);
    const scales = scalesOf(inRow.map(({ count }) => count));
    const share = (width - GAP * (inRow.length - 1)) / scales.reduce((sum, x) => sum + x, 0);
    inRow.forEach((box, at) => {
      box.scale = scales[at]!;
      const side = box.scale * (isPhone ? PHONE[kind] : Math.min(share, WIDEST[kind]));
      const label = kind === "board" ? BOARD_LABEL : 0;
      box.breadth = isPhone ? side + label : side;
      const height = label
        ? Math.min(side, BOARD * box.scale)
        : TEXT_HEIGHT * (0.4 + 0.6 * box.scale);
      box.depth = isPhone ? column : height + label;
    });
    const depth = Math.max(0, ...inRow.map((box) => box.depth));
    for (const box of inRow) box.from = reached + (depth - box.depth) / 2;
    if (isPhone) room = Math.max(room, roomFor(inRow.map(({ breadth }) => breadth)));
    const between = isPhone ? (width * BETWEEN_ROWS.phone) / (rows.length - 1) : BETWEEN_ROWS[kind];
    if (isPhone || depth) reached += (isPhone ? column : depth) + between;
  });
  const centres = centresOf(boxes, edges, room, sequence);
  return {
    height: isPhone ? room : reached - BETWEEN_ROWS[kind],
    boxes: boxes.map((box, index) => ({ ...box, centre: centres[index]! })),
  };
}

/** A picture of a hierarchy. Pointing at a concept sets off those that it is joined to. */
export function ConceptMap({ picture, width }: { picture: Picture; width: number }) {
  const isPhone = useIsPhone();
  const { rows, nodes, edges } = picture;
  const { boxes, height } = useMemo(
    () => arrange(picture, width, isPhone),
    [picture, width, isPhone],
  );
  const [pointedAt, setPointedAt] = useState<string>();
  const pointed = nodes.findIndex(({ href }) => href === pointedAt);
  const current = pointed < 0 ? nodes.findIndex(({ chosen }) => chosen) : pointed;
  const isLit = ({ parent, child }: Edge) => parent === current || child === current;
  const lit = new Set([current, ...edges.filter(isLit).flatMap((x) => [x.parent, x.child])]);
  const parentsOf = (index: number) => edges.filter(({ child }) => child === index);
  const heaviest = Math.max(2, ...edges.map(({ weight }) => weight));

  /** A concept has the colour of the top of its branch, and none if several share it. */
  function rootOf(index: number): number | undefined {
    const roots = new Set(parentsOf(index).map(({ parent }) => rootOf(parent)));
    return roots.size > 1 ? undefined : roots.size ? [...roots][0] : index;
  }

  function curve({ parent, child }: Edge) {
    const [above, below] = [boxes[parent]!, boxes[child]!];
    const [from, to] = [above.from + above.depth, below.from];
    const point = (along: number, down: number) => (isPhone ? [down, along] : [along, down]).join();
    const bends = [above, below].map(({ centre }) => point(centre, (from + to) / 2));
    return `M${point(above.centre, from)}C${bends.join(" ")} ${point(below.centre, to)}`;
  }

  return (
    <div className="concept-map" data-pointed={pointed >= 0} style={{ height }}>
      <svg width={width} height={height} aria-hidden>
        {edges.map((edge) => (
          <path
            key={`${edge.parent} ${edge.child}`}
            className="tinted"
            style={hueOf(rootOf(edge.parent) ?? 0)}
            data-lit={isLit(edge)}
            d={curve(edge)}
            strokeWidth={1.2 + (4 * (edge.weight - 1)) / (heaviest - 1)}
          />
        ))}
      </svg>
      {rows.map((label, row) => (
        <ul key={label} className="bare-list" aria-label={label}>
          {boxes.map(({ centre, breadth, from, depth, scale, ...node }, index) => {
            if (node.row !== row) return null;
            const [root, start] = [rootOf(index), centre - breadth / 2];
            const place = isPhone
              ? { left: from, width: depth, top: start, height: breadth }
              : { top: from, height: depth, left: start, width: breadth };
            return (
              <li key={node.href} style={place}>
                <Link
                  href={node.href}
                  className="map-node tinted"
                  style={{ ...hueOf(root ?? 0), "--scale": scale } as CSSProperties}
                  title={node.title ?? node.name}
                  aria-current={node.chosen || undefined}
                  data-row={row}
                  data-shared={root === undefined}
                  data-lit={lit.has(index)}
                  onPointerEnter={() => setPointedAt(node.href)}
                  onPointerLeave={() => setPointedAt(undefined)}
                  onFocus={() => setPointedAt(node.href)}
                  onBlur={() => setPointedAt(undefined)}
                  onClick={() => setPointedAt(undefined)}
                >
                  {node.board}
                  <b dir="auto">{node.name}</b>
                  <small>{node.detail}</small>
                </Link>
              </li>
            );
          })}
        </ul>
      ))}
    </div>
  );
}
