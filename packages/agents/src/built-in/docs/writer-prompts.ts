/** What the writer is asked. A small model follows examples far better than instructions. */
import type { Message } from "@proj/core";

function afterExamples(
  instruction: string,
  examples: [asked: string, reply: string][],
  asked: string,
): Message[] {
  return [
    { role: "system", content: `${instruction} Reply with the question alone.` },
    ...examples.flatMap(([content, reply]) => [
      { role: "user", content },
      { role: "assistant", content: reply },
    ]),
    { role: "user", content: asked },
  ];
}

/** `background` helps with a sentence that says little alone. */
function describe(section: string, sentence: string, background?: string): string {
  return `Section: ${section}\n${background ? `Background: ${background}\n` : ""}Answer: ${sentence}`;
}

export function askingFor(...about: Parameters<typeof describe>): Message[] {
  return afterExamples(
    "You are given an answer from a manual. Write the short question that a user who has not read the manual would ask to get it.",
    [
      [
        describe("Options > `retryLimit`", "Sets the number of times that a failed job is attempted again."),
        "How do I make a failed job try again more often?",
      ],
      [
        describe(
          "Options > `pollDelay`",
          "Default: `500`",
          "The milliseconds between two checks of the queue.",
        ),
        "How often is the queue checked by default?",
      ],
      [
        describe("Leave > Sick days", "After three days away, staff must bring a note from a doctor."),
        "When do I need a doctor's note?",
      ],
      [
        describe("Events > `drained`", "It is emitted when the last job in the queue has finished."),
        "Which event tells me that all jobs are done?",
      ],
      [
        describe("Care > Filter", "If the filter is clogged, the pump stops and the red lamp blinks."),
        "What happens when the filter gets blocked?",
      ],
    ],
    describe(...about),
  );
}

export function rewording(question: string): Message[] {
  return afterExamples(
    "Ask the same question in other, everyday words.",
    [
      ["What is the maximum size of an attachment?", "How big can a file that I send be?"],
      ["How do I terminate all active sessions?", "What is the way to log everyone out?"],
      ["Which option enables compression of archives?", "How can I make my backups smaller?"],
    ],
    question,
  );
}

export function straying(question: string): Message[] {
  return afterExamples(
    "Write a question of the same kind about another product, feature or subject.",
    [
      ["How do I make a failed job try again?", "How do I make a job send a Slack message?"],
      ["What is the default size of the cache?", "What is the default port of Memcached?"],
      ["When do I need a doctor's note?", "When do I need a parking permit?"],
      ["Which option turns on colours?", "Which option turns on Bluetooth pairing?"],
    ],
    question,
  );
}
