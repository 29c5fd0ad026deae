import type { QaQuestion } from "@proj/datasets";
import type { EpisodeContext } from "@proj/grpo";
import { isMultiHop, type SearchAgent } from "@proj/sapo";
import type { Workload } from "../../definition/workload.js";

/** Which questions are worth training on, and which deserve more than their share. The scripted teacher tells both. */
export function chooseQuestions(
  { teach, settings }: SearchAgent,
  { allQuestions, multiHopShare }: { allQuestions: boolean; multiHopShare: number },
): Pick<Workload<QaQuestion>, "promising" | "stressed"> {
  const known = new WeakMap<QaQuestion, Promise<number | undefined>>();
  /**
   * How many searches the scripted teacher needs for a question, or undefined if it fails. In the "page" layout, the
   * first search is made before the first turn.
   */
  function searchesFor(task: QaQuestion, context: EpisodeContext): Promise<number | undefined> {
    const searches =
      known.get(task) ??
      teach(task, context).then(
        (lesson) => lesson && lesson.turns.length - Number(settings.layout === "reply"),
      );
    known.set(task, searches);
    return searches;
  }
  const paysForEvidence = settings.mode === "agent" && settings.searchReward === "evidence";

  return {
    promising: allQuestions
      ? undefined
      : async (task, context) =>
          (paysForEvidence && isMultiHop(task)) || (await searchesFor(task, context)) !== undefined,
    stressed:
      multiHopShare > 0
        ? {
            share: multiHopShare,
            has: async (task, context) => isMultiHop(task) || ((await searchesFor(task, context)) ?? 0) > 1,
          }
        : undefined,
  };
}
