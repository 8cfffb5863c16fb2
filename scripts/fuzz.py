"""Coverage-guided fuzzing of the reader and the editor. Arguments go to libFuzzer."""

import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fix_webhooks"]):
    from tests.krm.full_parse import check
    from tests.yaml_styles import random_stream

corpus = Path("build/fuzz")
corpus.mkdir(parents=True, exist_ok=True)
for seed in range(300):
    (corpus / f"seed-{seed}").write_bytes(random_stream(random.Random(seed)))
atheris.Setup([*sys.argv, str(corpus), "-max_len=800", "-artifact_prefix=build/"], check)
atheris.Fuzz()
