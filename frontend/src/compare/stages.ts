/** A task as one flow: the steps that most recordings do, and the ways between them. */
interface Timeline {
  timeline: readonly { step: number | null }[];
}

export interface Branch<Recording> {
  /** None, for those that go straight on. */
  steps: number[];
  takers: Recording[];
}

export type Stage<Recording> = { step: number } | { branches: Branch<Recording>[] };

export function stagesOf<Recording extends Timeline>(recordings: readonly Recording[]) {
  const orders = recordings.map(({ timeline }) => [
    ...new Set(timeline.flatMap(({ step }) => step ?? [])),
  ]);
  const holders = new Map<number, number>();
  for (const step of orders.flat()) holders.set(step, (holders.get(step) ?? 0) + 1);
  const isUsual = (step: number) => 2 * holders.get(step)! > recordings.length;
  // Steps are numbered in their usual order.
  const usual = [...holders.keys()].filter(isUsual).sort((a, b) => a - b);

  // A recording's other steps branch off after the usual step that it did last.
  const detours = orders.map((order) => {
    const after = new Map<number, number[]>();
    let last = -1;
    for (const step of order) {
      if (isUsual(step)) last = step;
      else after.set(last, [...(after.get(last) ?? []), step]);
    }
    return after;
  });

  return [-1, ...usual].flatMap((step): Stage<Recording>[] => {
    const ways = new Map<string, Branch<Recording>>();
    recordings.forEach((recording, index) => {
      const steps = detours[index]!.get(step) ?? [];
      const way = ways.get(steps.join()) ?? { steps, takers: [] };
      way.takers.push(recording);
      ways.set(steps.join(), way);
    });
    const branches = [...ways.values()].sort((a, b) => b.takers.length - a.takers.length);
    const forks = branches.some(({ steps }) => steps.length);
    return [...(step < 0 ? [] : [{ step }]), ...(forks ? [{ branches }] : [])];
  });
}
