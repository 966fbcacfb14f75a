import { useMutation, useQuery } from "@tanstack/react-query";
import { LogOut, SunMoon } from "lucide-react";
import { Suspense, useEffect, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { Failure, IconButton, Loading } from "../ui";
import { Crash } from "./Crash";
import logo from "./logo.svg";
import { SignIn } from "./SignIn";
import { toggleTheme } from "./theme";
import "./Shell.css";

const PAGES = {
  "/": "Library",
  "/search": "Search",
  "/concepts": "Concepts",
  "/games": "My games",
  "/board": "Board",
};

/** Who is signed in, or null where a key is needed first. */
async function readSession() {
  const call = api.GET("/api/v1/session");
  const refused = await call.then(
    ({ response }) => response.status === 401,
    () => false,
  );
  return refused ? null : unwrap(call);
}

export function Shell({ children }: { children: ReactNode }) {
  const [path] = useLocation();
  const session = useQuery({ queryKey: ["session"], queryFn: readSession, staleTime: Infinity });
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session")),
    // A fresh page holds nothing of this owner's.
    onSuccess: () => location.assign("/"),
  });
  useEffect(() => {
    scrollTo(0, 0);
  }, [path]);

  return (
    <>
      <header className="shell-header">
        <a className="skip button" href="#main">
          Skip to the content
        </a>
        <Link href="/" className="brand row">
          <img src={logo} alt="" width={24} height={24} /> Conceptree
        </Link>
        {session.data && (
          <nav aria-label="Pages">
            {Object.entries(PAGES).map(([href, title]) => (
              <Link key={href} href={href} aria-current={href === path ? "page" : undefined}>
                {title}
              </Link>
            ))}
          </nav>
        )}
        <div className="shell-tools row">
          {session.data?.keys_required && (
            <button className="button quiet" onClick={() => signOut.mutate()}>
              <LogOut /> Sign out {session.data.owner}
            </button>
          )}
          <a className="button quiet muted" href="/docs">
            API
          </a>
          <IconButton icon={SunMoon} label="Switch between light and dark" onClick={toggleTheme} />
        </div>
      </header>
      <main id="main" className="shell-main">
        {signOut.error && <Failure error={signOut.error} />}
        {session.error && <Failure error={session.error} retry={session.refetch} />}
        {session.data === null && <SignIn />}
        {session.data && (
          <Crash key={path}>
            <Suspense fallback={<Loading />}>{children}</Suspense>
          </Crash>
        )}
      </main>
    </>
  );
}
