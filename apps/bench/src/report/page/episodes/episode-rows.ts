import type { Group, Member } from "../../report-data.js";
import type { CsvRow } from "../to-csv.js";
import { questionOf } from "./question-of.js";

export const transcript = ({ turns }: Member): string =>
  turns.map(({ action, observation = "" }) => action + observation).join("");

/** All of a group's text, in lower case, for a search. */
export function searchText({ task, prompt, members }: Group): string {
  const texts = members.flatMap((member) => [member.prompt, transcript(member), member.answer]);
  return [Object.values(task ?? {}), prompt, texts].join("\n").toLowerCase();
}

export function episodeRows(run: string, groups: Group[]): CsvRow[] {
  return groups.flatMap((group) =>
    group.members.map((episode, member) => ({
      run,
      step: group.step,
      group: group.group + 1,
      member: member + 1,
      question: questionOf(group),
      expected: group.task?.answers.join(" | "),
      answer: episode.answer,
      reward: episode.reward,
      advantage: episode.advantage,
      stopReason: episode.stopReason,
      trainedTokens: episode.trainedTokens,
      transcript: transcript(episode),
    })),
  );
}
