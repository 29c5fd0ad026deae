import type { Teacher } from "@proj/core";
import type { DemonstrationOptions, Environment } from "@proj/grpo";
import { readMove, STOP } from "./protocol.js";
import type { TurnInfo } from "./search-environment.js";

export type Lesson = Omit<DemonstrationOptions, "tokenizer">;

interface Transcript {
  prompt: string;
  turns: { action: string; observation?: string | { prompt: string }; info?: TurnInfo }[];
}

/** Gives the next action, or nothing to give up. */
export type Player = (transcript: Transcript) => Promise<string | undefined>;

/** A chat model sees each search's passages as a message, or each page alone, and is cut off where the sampler would be. */
export function chatPlayer(teacher: Teacher, signal?: AbortSignal): Player {
  return async ({ prompt, turns }) => {
    let messages = [{ role: "user", content: prompt }];
    for (const { action, observation = "" } of turns) {
      if (typeof observation !== "string") messages = [{ role: "user", content: observation.prompt }];
      else
        messages.push({ role: "assistant", content: action }, { role: "user", content: observation.trim() });
    }
    const reply = await teacher(messages, { signal });
    const ends = STOP.filter((stop) => reply.includes(stop)).map((stop) => reply.indexOf(stop) + stop.length);
    return reply.slice(0, Math.min(...ends)).trim();
  };
}

/** Plays an episode, and keeps it if every action was a move and `accepts` takes the answer. */
export async function playLesson(
  environment: Environment,
  player: Player,
  accepts: (answer: string) => boolean,
): Promise<Lesson | undefined> {
  const transcript: Transcript = { prompt: (await environment.start()) as string, turns: [] };
  const { prompt, turns } = transcript;
  for (;;) {
    const action = await player(transcript);
    const move = readMove(action ?? "");
    if (!action || !move) return undefined;
    const outcome = await environment.step({ text: action, truncated: false });
    if ("done" in outcome) {
      const kept = move.kind === "answer" && accepts(move.content);
      return kept ? { prompt, turns: [...turns, { action }], stop: STOP } : undefined;
    }
    const { observation, info } = outcome as Omit<Transcript["turns"][number], "action">;
    turns.push({ action, observation, info });
  }
}
