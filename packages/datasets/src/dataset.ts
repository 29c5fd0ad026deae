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

export interface ChatDataset {
  format: "locomo";
  conversations: Conversation[];
}

export interface Passage {
  id: string;
  /** Search-R1's `contents`: the quoted title, a newline and the body, or the body alone. */
  text: string;
}

export interface QaQuestion {
  id: string;
  question: string;
  /** Any one of these is right. Only a BEIR query has none. */
  answers: string[];
  /** The file's own label for the question, or else the file's base name. */
  type: string;
  /** Ids of the gold passages, in hop order where the file gives one. There may be none. */
  evidence: string[];
}

export type QaFormat = "flashrag" | "search-r1" | "hotpotqa" | "2wiki" | "musique" | "beir" | "questions";

export interface QaDataset {
  format: QaFormat;
  questions: QaQuestion[];
  /** The distinct paragraphs that the file carries. There may be none. */
  passages: Passage[];
}

export type Dataset = ChatDataset | QaDataset;
