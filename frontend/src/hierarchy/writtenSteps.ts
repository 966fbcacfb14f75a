import { createContext } from "react";

/** What the views call a text that was pasted for a video. A tutorial's is no recipe. */
export const WrittenSteps = createContext<"recipe" | "written steps">("recipe");
