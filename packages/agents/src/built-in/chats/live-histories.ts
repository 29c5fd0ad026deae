import { InputError, type Passage, parseOptions } from "@proj/core";
import type { Question, Turn } from "@proj/datasets";
import { type AnswerAgentOptions, answerAgent } from "@proj/memory-qa";
import { z } from "zod";
import { type Exchange, searchFollowingUp, standingAlone } from "../../definition/follow-up.js";
import type { Histories, NewMessages, PosedQuestion } from "../../definition/workload.js";
import type { ChatRequest } from "./chat-options.js";
import type { Chats } from "./read-chats.js";

const newMessages = z.object({
  conversation: z.string().min(1).optional(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.string(),
      date: z.iso.date("a day such as 2023-05-08 is needed").optional(),
    }),
  ),
});

/** What an agent makes of one history, which later turns can join. */
interface GrowingHistory {
  append(turns: Turn[]): void;
  close?(): void;
}

export interface LiveHistories<History> {
  /** A user's question as a task, with the history that it is about. */
  find(request: ChatRequest & { question: string }): Promise<{ task: Question; history: History }>;
  histories: Histories;
}

/** The histories of a loaded agent. Each is opened when it is first needed, and kept, with the messages that were added. */
export function liveHistories<History extends GrowingHistory>(
  chats: Chats,
  open: (id: string, turns: Turn[]) => History,
): LiveHistories<History> {
  const ids = new Set(chats.ids);
  const opened = new Map<string, Promise<{ history: History; last?: Turn }>>();
  let added = 0;

  function idOf(conversation: string | undefined): string {
    if (conversation !== undefined && ids.has(conversation)) return conversation;
    // Once a second person has a history, no question goes to the first by default.
    if (conversation === undefined && ids.size === 1) return chats.ids[0] as string;
    const some = chats.ids.slice(0, 20).join(", ");
    const column = chats.ownerColumn && chats.ids.length > 1 ? `, by its column "${chats.ownerColumn}"` : "";
    throw new InputError(
      `\`conversation\` must name one that was added, or one of the data's histories${column}: ${some}.`,
    );
  }

  function stateOf(id: string): Promise<{ history: History; last?: Turn }> {
    const state =
      opened.get(id) ??
      chats.historyOf(id).then((turns) => ({ history: open(id, turns), last: turns.at(-1) }));
    opened.set(id, state);
    state.catch(() => opened.delete(id));
    return state;
  }

  async function add(call: NewMessages): Promise<void> {
    const { conversation, messages } = parseOptions(newMessages, call);
    if (conversation !== undefined) ids.add(conversation);
    const state = await stateOf(idOf(conversation));
    const turns = messages.map(({ role: speaker, content: text, date }) => {
      // A day's messages are one session.
      const session = state.last ? state.last.session + Number(state.last.date !== date) : 1;
      state.last = { id: `added:${++added}`, speaker, text, session, ...(date && { date }) };
      return state.last;
    });
    state.history.append(turns);
  }

  function forget(id: string): void {
    opened.get(id)?.then(
      ({ history }) => history.close?.(),
      () => {},
    );
    opened.delete(id);
    if (!chats.ids.includes(id)) ids.delete(id);
  }

  return {
    histories: { inData: chats.ids, add, forget },
    async find({ question, conversation, askedOn: date }) {
      const conversationId = idOf(conversation);
      const task = { id: "", conversationId, question, answer: "", type: "", evidence: [], date };
      return { task, history: (await stateOf(conversationId)).history };
    },
  };
}

/** A question to the answer agent, whose sources are the memories that it recalls. */
export function poseToAnswerAgent(
  task: Question,
  earlier: readonly Exchange[],
  { recall, recallMore, ...options }: AnswerAgentOptions,
): PosedQuestion {
  const shown: Passage[] = [];
  const { environment } = answerAgent({
    ...options,
    recall: ({ conversationId, question }, context) =>
      searchFollowingUp({ question, earlier }, question, (query) =>
        recall({ conversationId, question: query }, context),
      ),
    recallMore:
      recallMore &&
      (({ conversationId, question }, search) =>
        recallMore({ conversationId, question: standingAlone({ question, earlier }) }, search)),
  });
  const onShown = (memories: Passage[]): void => void shown.push(...memories);
  return { environment: (context) => environment(task, { ...context, onShown }), sources: () => shown };
}
