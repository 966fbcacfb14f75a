/** Whose library this page shows. A browser's tabs share one cookie, which another may replace. */
let owner: string | undefined;

/** Whether the page may show this owner's library: the first that it is asked about, and no other. */
export const showsOwner = (name: string) => (owner ??= name) === name;

/** The server refuses a request with these once the cookie is someone else's. */
export const ownerHeaders = (): Record<string, string> =>
  owner === undefined ? {} : { "Conceptree-Owner": encodeURIComponent(owner) };
