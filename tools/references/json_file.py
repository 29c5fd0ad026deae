import json
import re
from pathlib import Path


def write_json(path: Path, value: object) -> None:
    """Writes indented JSON, with each list of numbers on one line."""
    text = json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False)
    text = re.sub(r"\[\n([-+.,e\d\s]+)\]", lambda match: f"[{' '.join(match[1].split())}]", text)
    path.write_text(text + "\n", encoding="utf-8")
