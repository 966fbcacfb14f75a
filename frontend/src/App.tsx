import { Signpost } from "lucide-react";
import { Link, Route, Switch } from "wouter";
import { AnalysisPage } from "./analysis/AnalysisPage";
import { AllGamesPage, BoardPage } from "./chess";
import { ComparePage } from "./compare/ComparePage";
import { ConceptsPage } from "./concepts";
import { Timers } from "./follow";
import { LibraryPage } from "./library/LibraryPage";
import { TeachingPage } from "./library/TeachingPage";
import { TeachingsPage } from "./library/TeachingsPage";
import { SearchPage } from "./search/SearchPage";
import { Shell } from "./shell/Shell";
import { Empty } from "./ui";

export function App() {
  return (
    <Shell>
      <Switch>
        <Route path="/" component={LibraryPage} />
        <Route path="/analyses/:id">{({ id }) => <AnalysisPage key={id} id={id} />}</Route>
        <Route path="/search" component={SearchPage} />
        <Route path="/concepts" component={ConceptsPage} />
        <Route path="/teachings" component={TeachingsPage} />
        <Route path="/teachings/:id">{({ id }) => <TeachingPage key={id} id={id} />}</Route>
        <Route path="/compare" component={ComparePage} />
        <Route path="/games" component={AllGamesPage} />
        <Route path="/board" component={BoardPage} />
        <Route>
          <Empty icon={Signpost} title="There is no such page">
            <Link href="/">Go to the library</Link>
          </Empty>
        </Route>
      </Switch>
      <Timers />
    </Shell>
  );
}
