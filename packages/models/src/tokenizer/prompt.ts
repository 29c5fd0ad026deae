export interface Message {
  role: string;
  content: string;
}

/** A string is one user message. `prefill` is the start of the reply, which the model continues. */
export type Prompt = string | { messages: Message[]; prefill?: string };
