/**
 * The distinct turns that evidence strings name. LoCoMo's own include "D8:6; D9:17", "D:11:26" and "D30:05",
 * which are repaired, and a bare "D" and ids past a session's end, which are dropped.
 */
export function repairEvidence(evidence: string[], turnIds: ReadonlySet<string>): string[] {
  const ids = evidence
    .flatMap((entry) => (turnIds.has(entry) ? entry : entry.split(/[\s,;]+/)))
    .map((id) => (turnIds.has(id) ? id : id.replace(/^D:?0*(\d+):0*(\d+)$/i, "D$1:$2")));
  return [...new Set(ids)].filter((id) => turnIds.has(id));
}
