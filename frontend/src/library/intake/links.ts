const WITH_SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;
// As an address bar shows it: "youtu.be/abc", "www.example.com".
const BARE = /^(www\.\S+|([a-z\d-]+\.)+[a-z]{2,}(:\d+)?\/\S*)$/i;
// A game's tags and comments may hold links too.
const CHESS = /^\s*[[{]|\[\w+ "|(^|\s)\d+\.+\s*([KQRBN]?[a-h]?x?[a-h][1-8]|O-O)/;

/** The links that a pasted text stands for, each once. A phone shares one with words around it. */
export function linksIn(text: string) {
  const words = text.trim().split(/\s+/);
  const alone = words.every((word) => WITH_SCHEME.test(word) || BARE.test(word));
  if (alone) return [...new Set(words.map((x) => (WITH_SCHEME.test(x) ? x : `https://${x}`)))];
  if (CHESS.test(text)) return [];
  const found = text.match(/https?:\/\/[^\s<>"]+/gi) ?? [];
  return [...new Set(found.map((link) => link.replace(/[.,;:!?)\]]{1,4}$/, "")))];
}
