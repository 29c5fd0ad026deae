import { useEffect, useState } from "preact/hooks";
import type { ReportData } from "../report-data.js";

const PAUSE_MS = 2000;

/** The newest data. Only a page that `report --watch` serves asks for any. `fault` says why it may be behind. */
export function useFollowed(first: ReportData): { data: ReportData; fault?: string } {
  const [state, setState] = useState<{ data: ReportData; fault?: string }>({ data: first });
  useEffect(() => {
    let data = first;
    async function ask(): Promise<void> {
      try {
        const response = await fetch(`data?after=${data.revision}`);
        if (response.status === 200) data = await response.json();
        setState({ data, fault: response.ok ? undefined : await response.text() });
      } catch {
        setState({ data, fault: "The server has stopped, so this page no longer follows the run." });
      }
      setTimeout(ask, PAUSE_MS);
    }
    if (data.revision) setTimeout(ask, PAUSE_MS);
  }, [first]);
  return state;
}
