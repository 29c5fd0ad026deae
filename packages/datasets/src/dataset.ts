export const QUESTION_TYPES = ["multi-hop", "temporal", "open-domain", "single-hop", "adversarial"] as const;

export type QuestionType = (typeof QUESTION_TYPES)[number];

export interface Turn {
  /** Unique within its conversation, such as "D1:3". */
  id: string;
  speaker: string;
  text: string;
  /** What an image shared with the turn shows. */
  caption?: string;
  session: number;
  /** The session's calendar day, such as "2023-05-08". It has no time zone, and is never empty. */
  date: string;
}

export interface Question {
  /** The conversation's id and the question's place in it, from 0: "conv-26:0". */
  id: string;
  conversationId: string;
  question: string;
  /** The gold answer. For an adversarial question, a refusal. */
  answer: string;
  type: QuestionType;
  /** Ids of the turns that support the answer. Each is a turn of the conversation; there may be none. */
  evidence: string[];
}

export interface Conversation {
  id: string;
  /** By session number, then in the order spoken. */
  turns: Turn[];
  questions: Question[];
}

export interface Dataset {
  format: "locomo";
  conversations: Conversation[];
}
