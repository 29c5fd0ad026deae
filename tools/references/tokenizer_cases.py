"""Texts and conversations with the ids that transformers gives them."""

from transformers import PreTrainedTokenizerBase

from .greedy import chat_ids

TEXTS = [
    "",
    "The ferry leaves at 7:45 , doesn't it ?",
    "  two spaces\ttab\r\n\n\n12345 ",
    "Café, cafe\u0301, 日本語 and 👩‍👩‍👧",
    "<think>the log</think>",
]

# Roles and contents, then the prefill. Newlines at the edges merge with the template's own.
CHATS = [
    ([("user", "Where is the ferry?")], ""),
    ([("system", "Be brief."), ("user", "\nWho is the keeper? ")], "\nThe keeper is"),
    ([("user", "One?"), ("assistant", "<think>hm</think>\n\nYes."), ("user", "Two? 🙂")], "Answer:"),
]

TOOL = {
    "name": "tide",
    "description": "The keeper's table.\n\"Zero\"\u00a0is low",
    "parameters": {"type": "object", "properties": {"at": {"enum": [1.5, None, "it's"]}}, "additionalProperties": False},
}


def tokenizer_cases(tokenizer: PreTrainedTokenizerBase) -> dict:
    texts = []
    for text in TEXTS:
        ids = tokenizer.encode(text, add_special_tokens=False)
        decoded = tokenizer.decode(ids, clean_up_tokenization_spaces=False)
        texts.append({"text": text, "ids": ids, "documentIds": tokenizer.encode(text), "decoded": decoded})
    chats = []
    for turns, prefill in CHATS:
        messages = [{"role": role, "content": content} for role, content in turns]
        chats.append({"messages": messages, "prefill": prefill, "ids": chat_ids(tokenizer, messages, prefill)})
    if "tools" in tokenizer.chat_template:
        messages = chats[0]["messages"]
        ids = chat_ids(tokenizer, messages, tools=[{"type": "function", "function": TOOL}])
        chats.append({"messages": messages, "tools": [TOOL], "prefill": "", "ids": ids})
    return {"texts": texts, "chats": chats}
