import { Tokenizer as LibraryTokenizer } from "@huggingface/tokenizers";

const END = "<|endoftext|>";
const BYTE_LEVEL = { type: "ByteLevel", add_prefix_space: false, trim_offsets: false, use_regex: true };

/** What is used of the library, whose own declarations resolve to `any` under NodeNext. */
interface Splitter {
  /** The printable character that stands for each byte. */
  byte_encoder: Record<number, string>;
  pre_tokenize_text(text: string): string[];
}

export interface WordTokenizerFiles {
  /** The contents of `tokenizer.json` and `tokenizer_config.json`, by file name. */
  files: Record<string, string>;
  vocabularySize: number;
  endToken: number;
}

/**
 * A tokenizer for a toy model: one token for each word of `texts`, and single bytes for everything else.
 * Words are GPT-2's: runs of letters, of digits or of punctuation, with the space before them.
 *
 * It is a BPE with no merges. `ignore_merges` looks a whole word up first, so no id is spent on word pieces.
 */
export function wordTokenizerFiles(texts: Iterable<string>): WordTokenizerFiles {
  const splitter: Splitter = new LibraryTokenizer(definitionOf([END]), {}).pre_tokenizer;
  const words = new Set<string>();
  for (const text of texts) {
    for (const word of splitter.pre_tokenize_text(text)) words.add(word);
    // A word that opens a line or follows a tag gets its spaced form too, which a model needs to quote it.
    for (const [bare] of text.matchAll(/(?<!['\p{L}])\p{L}+|\p{N}+/gu)) {
      for (const word of splitter.pre_tokenize_text(` ${bare}`)) words.add(word);
    }
  }
  const tokens = [...new Set([END, ...Object.values(splitter.byte_encoder), ...[...words].sort()])];

  // Under a model family's own class name, transformers would rebuild the tokenizer and lose `ignore_merges`.
  const config = {
    tokenizer_class: "PreTrainedTokenizerFast",
    eos_token: END,
    pad_token: END,
    clean_up_tokenization_spaces: false,
  };
  return {
    files: {
      "tokenizer.json": JSON.stringify(definitionOf(tokens)),
      "tokenizer_config.json": JSON.stringify(config),
    },
    vocabularySize: tokens.length,
    endToken: tokens.indexOf(END),
  };
}

function definitionOf(tokens: readonly string[]): object {
  const exactly = { single_word: false, lstrip: false, rstrip: false, normalized: false };
  return {
    version: "1.0",
    added_tokens: [{ id: tokens.indexOf(END), content: END, special: true, ...exactly }],
    normalizer: null,
    pre_tokenizer: BYTE_LEVEL,
    post_processor: null,
    decoder: BYTE_LEVEL,
    model: {
      type: "BPE",
      ignore_merges: true,
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
      merges: [],
    },
  };
}
