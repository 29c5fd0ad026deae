import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { View } from "../report-data.js";
import { ViewPage } from "./view-page.js";

export function App({ views }: { views: View[] }): VNode {
  const [chosen, choose] = useState(0);
  const view = views[chosen] as View;
  useLayoutEffect(() => {
    document.title = `${view.title} · report`;
  }, [view]);
  return (
    <>
      {views.length > 1 && (
        <nav class="tabs" aria-label="Studies">
          {views.map(({ title }, i) => (
            <button type="button" key={title} aria-current={i === chosen} onClick={() => choose(i)}>
              {title}
            </button>
          ))}
        </nav>
      )}
      <ViewPage key={chosen} view={view} />
    </>
  );
}
