import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { useParams } from "../chess/games/address";
import { Loading, Tabs } from "../ui";
import { ChessConcepts } from "./chess/ChessConcepts";
import { VideoConcepts } from "./videos/VideoConcepts";
import "./concepts.css";

const TABS = { videos: "Videos", chess: "Chess" };
const PLACE = ["type", "opening", "moves", "start"];

/** The page opens on chess in a library of games alone. */
async function usualTab() {
  const has = async (kind: "video" | "chess") =>
    (await unwrap(api.GET("/api/v1/analyses", { params: { query: { kind, limit: 1 } } }))).items
      .length;
  return !(await has("video")) && (await has("chess")) ? "chess" : "videos";
}

export function ConceptsPage() {
  const [, navigate] = useLocation();
  const params = useParams();
  const asked = params.get("of") === "chess" ? "chess" : params.size ? "videos" : undefined;
  const usual = useQuery({ queryKey: ["usual map"], queryFn: usualTab, enabled: !asked });
  const tab = asked ?? usual.data ?? "videos";
  const place = PLACE.map((name) => params.get(name)).join();
  useEffect(() => {
    scrollTo(0, 0);
  }, [place]);

  return (
    <div className="narrow-page concepts-page">
      <h1>Concepts</h1>
      {!asked && usual.isPending ? (
        <Loading />
      ) : (
        <Tabs
          label="Kind of concept"
          tabs={TABS}
          current={tab}
          onChange={(next) => navigate(`/concepts?of=${next}`)}
        >
          {tab === "chess" ? <ChessConcepts /> : <VideoConcepts />}
        </Tabs>
      )}
    </div>
  );
}
