import { InputError, type Message, type Tool } from "@proj/core";
import { TOOL_FORMS, type ToolForm, writeReply } from "../tools/tool-form.js";
import { withToolsAsText } from "../tools/tools-as-text.js";
import { compileTemplate } from "./compile-template.js";
import { inTurns, templateMessages, templateTools } from "./template-messages.js";
import type { Thinking } from "./thinking.js";

const REPLY = "[the reply that was sampled]";
const QUESTION: Message = { role: "user", content: "?" };
const EXCHANGE: Message[] = [QUESTION, { role: "assistant", content: REPLY }];
const TOOL: Tool = { name: "probe", description: "[what it does]", parameters: { type: "object" } };
const CALL = { name: TOOL.name, arguments: { x: 1 } };
const CALLING: Message[] = [QUESTION, { role: "assistant", content: "", toolCalls: [CALL] }];

/** A checkpoint's chat template. */
export class ChatTemplate {
  /** The form of the model's calls, if the template shows tools and we can read that form. */
  readonly toolForm: ToolForm | undefined;
  readonly #template: (variables: Record<string, unknown>) => string;
  readonly #namedTokens: Record<string, string>;
  readonly #thinking: Thinking;
  /** Whether the template leaves out a reply's calls, which must then be written into its content. */
  readonly #skipsCalls: boolean = false;
  /** Whether it refuses two messages in a row from one side, as Gemma's does. They are then joined. */
  readonly #needsTurns: boolean = false;

  constructor(
    source: string,
    namedTokens: Record<string, string>,
    thinking: Thinking,
    isToken: (text: string) => boolean,
  ) {
    this.#template = compileTemplate(source);
    this.#namedTokens = namedTokens;
    this.#thinking = thinking;
    this.#needsTurns = this.#probe([QUESTION, QUESTION], "template", true) === "";
    const shown = this.#probe(CALLING, "template", false, [TOOL]);
    if (!shown.includes(TOOL.description as string)) return;
    const skipsCalls =
      shown === this.#probe([QUESTION, { role: "assistant", content: "" }], "template", false, [TOOL]);
    // Such a template may still name the opening tag in its instructions. If not, the vocabulary tells.
    const tagged = TOOL_FORMS.filter(({ open }) => open !== "");
    this.toolForm = skipsCalls
      ? (tagged.find(({ open }) => shown.includes(open)) ?? tagged.find(({ open }) => isToken(open)))
      : TOOL_FORMS.find((form) => shown.includes(writeReply(form, CALLING[1] as Message)));
    this.#skipsCalls = skipsCalls;
  }

  /** The conversation, then the opening of the assistant's reply. */
  render(messages: readonly Message[], tools: readonly Tool[] = []): string {
    try {
      if (this.toolForm) return this.#render(messages, this.#thinking, true, tools);
      return this.#render(withToolsAsText(messages, tools), this.#thinking, true);
    } catch (cause) {
      throw new InputError(
        `The model's chat template refused the messages: ${(cause as Error).message}. Check their roles and order.`,
        { cause },
      );
    }
  }

  /**
   * What stands between the last word of an assistant's reply and the first of its next one.
   *
   * It is cut from a stand-in conversation. The difference between two renderings of the real one would not
   * do: some templates rewrite earlier turns, as Qwen3's drops their reasoning.
   */
  renderAfterReply(messages: readonly Message[]): string {
    const text = this.render([...EXCHANGE, ...messages]);
    const start = text.indexOf(REPLY);
    if (start < 0) {
      throw new InputError(
        "The model's chat template leaves out earlier replies. Choose another model for episodes of several turns.",
      );
    }
    return text.slice(start + REPLY.length);
  }

  /** What follows the reply at `place` in a conversation, if all before that stands as it did when the reply was written. */
  renderRest(messages: readonly Message[], tools: readonly Tool[], place: number): string | undefined {
    const [whole, prompt] = [this.render(messages, tools), this.render(messages.slice(0, place), tools)];
    if (!whole.startsWith(prompt)) return undefined;
    const { after, endToken } = this.toolForm ?? {};
    if (endToken && messages[place]?.toolCalls?.length) {
      const end = whole.indexOf(after + endToken, prompt.length);
      return end < 0 ? undefined : whole.slice(whole.indexOf(endToken, end));
    }
    const later = [...EXCHANGE, ...messages.slice(place + 1)];
    const standIn = this.#probe(this.toolForm ? later : withToolsAsText(later, []), this.#thinking, true);
    const start = standIn.indexOf(REPLY);
    const rest = standIn.slice(start + REPLY.length);
    if (start < 0 || !whole.endsWith(rest)) return undefined;
    const reply = whole.slice(prompt.length, whole.length - rest.length);
    return reply.includes((messages[place] as Message).content.trim()) ? rest : undefined;
  }

  /** What follows a conversation's last reply, such as "<|im_end|>\n". */
  get endOfReply(): string {
    return this.#probe(EXCHANGE, "template", false).split(REPLY)[1] ?? "";
  }

  /** Whether the choice of thinking gives other prompts than the template would if left alone. */
  get isOverruled(): boolean {
    return this.#probe([QUESTION], this.#thinking, true) !== this.#probe([QUESTION], "template", true);
  }

  /** A template that refuses a stand-in conversation may still accept the real ones. */
  #probe(messages: readonly Message[], thinking: Thinking, opensReply: boolean, tools?: Tool[]): string {
    try {
      return this.#render(messages, thinking, opensReply, tools);
    } catch {
      return "";
    }
  }

  #render(
    messages: readonly Message[],
    thinking: Thinking,
    opensReply: boolean,
    tools: readonly Tool[] = [],
  ): string {
    const text = this.#template({
      ...this.#namedTokens,
      // transformers defines this, and `tools`, in every call.
      documents: null,
      // Granite 3 has this name for the switch.
      ...(thinking === "on" && { thinking: true }),
      ...(thinking !== "template" && { enable_thinking: thinking === "on" }),
      add_generation_prompt: opensReply,
      messages: templateMessages(
        this.#needsTurns ? inTurns(messages) : messages,
        this.toolForm,
        this.#skipsCalls,
      ),
      tools: tools.length > 0 ? templateTools(tools) : null,
    });
    // Some templates have no switch and always open a thought, as those of DeepSeek-R1's distillations do.
    return thinking === "off" ? text.replace(/<think>\n?$/, "<think>\n\n</think>\n\n") : text;
  }
}
