import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ReportData, View } from "../report-data.js";
import { choose, useChoice } from "./choices.js";
import { useFollowed } from "./follow.js";
import { ViewPage } from "./view-page.js";

export function App({ first }: { first: ReportData }): VNode {
  const { data, fault } = useFollowed(first);
  const [tab] = useChoice("tab");
  const view = data.views.find(({ title }) => title === tab) ?? (data.views[0] as View);
  useLayoutEffect(() => {
    document.title = `${view.title} · report`;
  }, [view]);
  return (
    <>
      {data.revision && (
        <p role="status" class="following quiet">
          {fault ?? "This page follows the run."}
        </p>
      )}
      {data.views.length > 1 && (
        <nav class="tabs" aria-label="Studies">
          {data.views.map(({ title }) => (
            <button
              type="button"
              key={title}
              aria-current={title === view.title}
              onClick={() => choose({ tab: title }, { alone: true })}
            >
              {title}
            </button>
          ))}
        </nav>
      )}
      <ViewPage view={view} />
    </>
  );
}
