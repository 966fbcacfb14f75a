import { useMutation, useQuery } from "@tanstack/react-query";
import { LogOut, SunMoon } from "lucide-react";
import { Suspense, useEffect, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { Failure, IconButton, Loading } from "../ui";
import { Crash } from "./Crash";
import logo from "./logo.svg";
import { announce, leave, readSession } from "./session";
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

export function Shell({ children }: { children: ReactNode }) {
  const [path] = useLocation();
  const session = useQuery({ queryKey: ["session"], queryFn: readSession, staleTime: Infinity });
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session")),
    onSuccess: () => {
      announce("signed out");
      leave();
    },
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
