const KEY = "conceptree.theme";

const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function restoreTheme() {
  try {
    document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // A browser that refuses storage follows the system.
  }
}

/** Switch between light and dark. Coming back to the system's theme follows the system again. */
export function toggleTheme() {
  const { dataset } = document.documentElement;
  const next = (dataset.theme || systemTheme()) === "dark" ? "light" : "dark";
  dataset.theme = next === systemTheme() ? "" : next;
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
