/** Who is signed in, kept the same in all of a browser's tabs. */
import { api, unwrap } from "../api/client";
import { showsOwner } from "../api/owner";
import { rereadSession } from "../api/queries";
import { forgetDrafts } from "./drafts";

const otherTabs = new BroadcastChannel("conceptree.session");
otherTabs.onmessage = ({ data }) => (data === "signed out" ? leave() : rereadSession());

export const announce = (news: "signed in" | "signed out") => otherTabs.postMessage(news);

/** A fresh page holds nothing of this owner's. */
export function leave() {
  forgetDrafts();
  location.assign("/");
}

/** Who is signed in, or null where a key is needed first. */
export async function readSession() {
  const call = api.GET("/api/v1/session");
  const refused = await call.then(
    ({ response }) => response.status === 401,
    () => false,
  );
  if (refused) return null;
  const session = await unwrap(call);
  if (showsOwner(session.owner)) return session;
  leave();
  return null;
}
