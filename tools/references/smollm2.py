"""Greedy replies of the real SmolLM2 models, in fp32."""

from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from .greedy import greedy_cases
from .json_file import write_json

MODELS = ["HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct"]

DIARY = """[2 March 2023] Ines: I finally signed the lease on the little workshop behind the bakery.
[9 March 2023] Tomas: My sister is moving to Lisbon, so I am looking after her two cats until June.
[21 March 2023] Ines: The kiln arrived today, but it does not fit through the door.
[4 April 2023] Tomas: I ran my first half marathon on Sunday, in two hours and six minutes.
[18 April 2023] Ines: We took the door off its hinges, and the first bowls came out a deep green.
[8 May 2023] Tomas: One of the cats, Biscuit, has learned to open the fridge.
[27 May 2023] Ines: A restaurant by the harbour ordered forty plates from me!
[12 June 2023] Tomas: The cats have flown to Portugal, and the flat feels far too quiet.
[30 June 2023] Ines: I am teaching an evening class now, with eight students on Thursdays.

Who ordered plates from Ines, and how many?"""

PROMPTS = [
    ("What is the capital of Portugal?", True),
    ("The three primary colours are", False),
    ("Translate into English: « Où est le café de Zoë ? » ☕🙂", True),
    (DIARY, True),
]


def write_smollm2(fixtures: Path) -> None:
    golden = {}
    for name in MODELS:
        model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        cases, lead = greedy_cases(model, AutoTokenizer.from_pretrained(name), PROMPTS, max_tokens=16)
        if lead < 2e-3:
            raise SystemExit(f"{name}: two tokens are only {lead:.1e} apart. Change the prompts.")
        golden[name] = {"cases": cases}
    write_json(fixtures / "smollm2.json", golden)
