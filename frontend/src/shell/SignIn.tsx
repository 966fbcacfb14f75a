import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { queryClient } from "../api/queries";
import { Failure, useTitle } from "../ui";
import { announce } from "./session";

/** Trades a key for a cookie that scripts cannot read. The page keeps the key nowhere. */
export function SignIn() {
  useTitle("Sign in");
  const [key, setKey] = useState("");
  const signIn = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/session", { body: { key: key.trim() } })),
    onSuccess: () => {
      announce("signed in");
      return queryClient.resetQueries();
    },
  });

  return (
    <form
      className="sign-in card stack"
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      <h1>Sign in</h1>
      <p className="muted">This library is private. Whoever runs the server can give you a key.</p>
      <label className="field">
        Key
        <input
          type="password"
          autoComplete="current-password"
          required
          autoFocus
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      </label>
      {signIn.error && <Failure error={signIn.error} />}
      <button className="button primary" disabled={signIn.isPending}>
        Sign in
      </button>
    </form>
  );
}
