import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import { isWorking, queryClient, refresh } from "../../api/queries";
import { uploadFile } from "../../api/upload";
import { count } from "../../hierarchy/format";
import { Banner, Failure } from "../../ui";

const POLL_MS = 1500;
const REFERENCE = "conceptree-sample";
const FILES = import.meta.glob<string>("./samples/*", {
  eager: true,
  query: "?url",
  import: "default",
});
const DISHES = Object.keys(FILES).flatMap((path) => /([^/]+)\.webm$/.exec(path)?.slice(1) ?? []);

const titleOf = (dish: string) => `Sample: ${dish.replaceAll("-", " ")}`;

async function fetchSample(name: string) {
  const response = await fetch(FILES[`./samples/${name}`]!);
  if (!response.ok) throw new Error("The samples could not be loaded. Reload the page.");
  return new File([await response.blob()], name);
}

/** It is analysed as any video is that comes with subtitles and a recipe. */
async function addSample(dish: string) {
  const [video, subtitles, recipe] = await Promise.all(
    ["webm", "vtt", "txt"].map((extension) => fetchSample(`${dish}.${extension}`)),
  );
  const fields = { subtitles: subtitles!, commentary: await recipe!.text() };
  await uploadFile(video!, { ...fields, title: titleOf(dish), reference: REFERENCE });
}

/** What a map needs, and samples that give it that. */
export function FewVideos({ videos, needed }: { videos: number; needed: boolean }) {
  const query = { reference: REFERENCE };
  const { data } = useQuery({
    queryKey: ["analyses", "samples"],
    queryFn: () => unwrap(api.GET("/api/v1/analyses", { params: { query } })),
    refetchInterval: ({ state }) => !!state.data?.items.some(isWorking) && POLL_MS,
  });
  const samples = data?.items ?? [];
  const working = samples.filter(isWorking).length;
  const done = samples.filter(({ status }) => status === "done").length;
  const kept = samples.filter((sample) => isWorking(sample) || sample.status === "done");
  const missing = DISHES.filter((dish) => !kept.some(({ source }) => source === `${dish}.webm`));
  const add = useMutation({
    mutationFn: async () => {
      for (const dish of missing) await addSample(dish);
    },
    onSettled: refresh,
  });
  useEffect(() => {
    if (done) void queryClient.invalidateQueries({ queryKey: ["concept-types"] });
  }, [done]);

  if (working) {
    return (
      <Banner tone="plain">
        Analysing the samples: {done} of {done + working} are done. The map grows as they finish.
      </Banner>
    );
  }
  if (!needed || !data) return null;
  const error = add.error ?? (missing.length > 0 && samples.find((x) => x.error)?.error);
  const offer = missing.length > 0 && (
    <button className="button primary" disabled={add.isPending} onClick={() => add.mutate()}>
      Add {count(missing.length, "sample video")}
    </button>
  );
  return (
    <>
      <Banner tone="plain" actions={offer}>
        <b>{videos ? `Little recurs in your ${count(videos, "video")}.` : "No videos yet."}</b> The
        map shows the steps that videos share, so it needs three or four of like tasks, with speech,
        subtitles or a recipe. <Link href="/">Add your own</Link>
        {offer && ", or try our drawn dishes, which share their steps"}.
      </Banner>
      {error && <Failure error={error} />}
    </>
  );
}
