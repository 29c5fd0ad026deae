"""Does TensorBoard's own reader find in a run's event files what its logs say?

    python tools/check_events.py RUN
"""
import json
import math
import sys
from pathlib import Path

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

run = Path(sys.argv[1])
checked = 0
for phase, log in {"rl": "metrics", "validation": "validation", "warm-start": "warm-start"}.items():
    path = run / f"{log}.jsonl"
    if not path.exists():
        continue
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    events = EventAccumulator(str(run / "tensorboard" / phase), size_guidance={"scalars": 0}).Reload()
    names = {name for row in rows for name, value in row.items() if type(value) in (int, float)} - {"step"}
    for name in names:
        logged = [(row["step"], row[name]) for row in rows if row.get(name) is not None]
        read = [(event.step, event.value) for event in events.Scalars(name)]
        assert [step for step, _ in read] == [step for step, _ in logged], (phase, name, read)
        assert all(math.isclose(a, b, rel_tol=1e-6) for (_, a), (_, b) in zip(read, logged)), (phase, name)
        checked += len(read)
assert checked > 0, "The run has no metrics."
print(f"All {checked} values agree.")
