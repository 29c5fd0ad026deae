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

function describe(section: string, sentence: string): string {
  return `Section: ${section}\nAnswer: ${sentence}`;
}

export function questionPrompt(...about: Parameters<typeof describe>): Message[] {
  return afterExamples(
    "You are given an answer from a manual. Write the short question that a user who has not read the manual would ask to get it.",
    [
      [
        describe("Options > `retryLimit`", "Sets the number of times that a failed job is attempted again."),
        "How do I make a failed job try again more often?",
      ],
      [
        describe("Options > `pollDelay`", "The milliseconds between two checks of the queue. Default: `500`"),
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

export function rewordingPrompt(question: string): Message[] {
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

/** Names of products, places and the like. Those that the documents never mention make questions that they cannot answer. */
export const SUBJECTS =
  `Kafka Terraform Salesforce Photoshop Bluetooth Shopify Jenkins Oracle Datadog Okta Twilio Stripe Snowflake
  Cassandra Unity Flutter Laravel Angular Excel Outlook Zoom Jira Notion Figma Dropbox Xero Zendesk PayPal Klarna WhatsApp Alexa
  Chromebook iPad Xbox Solaris FreeBSD COBOL Fortran Haskell MQTT LDAP SNMP HIPAA NFC VPN Norway Brazil Kenya Tokyo Toronto
  Christmas Ramadan Braille Swahili`.split(/\s+/);

export function unanswerablePrompt(question: string, subject: string): Message[] {
  const asked = (...[question, subject]: string[]): string => `Like: ${question}\nSubject: ${subject}`;
  return afterExamples(
    "Write a question like the given one, which names the given subject.",
    [
      [asked("How do I make a failed job try again?", "Slack"), "How do I report a failed job to Slack?"],
      [asked("What is the default size of the cache?", "Memcached"), "Can Memcached hold the cache?"],
      [asked("When do I need a doctor's note?", "piano"), "How often should a piano be tuned?"],
      [asked("Which option turns on colours?", "Sentry"), "Which option sends the errors to Sentry?"],
    ],
    asked(question, subject),
  );
}
