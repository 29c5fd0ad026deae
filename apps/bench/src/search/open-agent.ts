import type { QaQuestion } from "@proj/datasets";
import { type SearchAgent, searchAgent } from "@proj/sapo";
import { openTeacher } from "../chat/teacher.js";
import { InputError } from "../input-error.js";
import type { Workload } from "../pipelines/pipeline.js";
import { pick, type Settings } from "../settings/settings.js";
import type { OpenRetriever } from "./open-retriever.js";

type AgentParts = Pick<Workload<QaQuestion>, "adHoc" | "environment" | "maxTurns" | "teach" | "dependsOn">;

/**
 * Checks the settings, before any slow indexing. The function that it gives makes the search agent, and the parts of a
 * workload that follow from it.
 */
export async function openAgent(
  settings: Settings,
): Promise<(opened: OpenRetriever) => { agent: SearchAgent; workload: AgentParts }> {
  const { reward } = settings;
  if (reward === "token-f1")
    throw new InputError("--reward token-f1 belongs to memory-qa. Choose f1, em or format.");
  const teacher = await openTeacher(settings);
  return ({ retriever, passage, identity }) => {
    const agent = searchAgent({
      ...pick(settings, ["think", "topK", "maxSearches", "observationTokens", "queryVariety", "maxTokens"]),
      reward,
      mode: settings.searchMode,
      retriever,
      passage,
    });
    return {
      agent,
      workload: {
        adHoc: (question) => ({ id: "", question, answers: [], type: "", evidence: [] }),
        environment: agent.environment,
        maxTurns: agent.maxTurns,
        teach: (task, episode) => agent.teach(task, { ...episode, teacher }),
        dependsOn: { "corpus or retriever": identity, "search settings": agent.settings },
      },
    };
  };
}
