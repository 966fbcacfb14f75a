import { useTitle } from "../ui";
import { OneBox } from "./intake/OneBox";
import { Shelf } from "./Shelf";
import "./library.css";

export function LibraryPage() {
  useTitle();
  return (
    <div className="narrow-page">
      <div className="page-heading">
        <h1>See how it is put together</h1>
        <p className="muted">
          A cooking video becomes steps and actions. A chess game becomes its opening and
          variations.
        </p>
      </div>
      <OneBox />
      <Shelf />
    </div>
  );
}
