"""Render the synthetic voices that `voicebooth demo` enrolls, as <voice>/<digit>_<take>.ogg.

    pip install -e ".[rendering]" && python scripts/render_demo_voices.py

Both Piper voices were trained on public-domain LibriVox recordings. Neither is the voice of the prompts.
"""

from pathlib import Path

import numpy as np
import soundfile
from rendering import RATE, Speaker

from voicebooth.speech import vocabulary

FOLDER = Path(__file__).parent.parent / "host_tools/voicebooth_host/simulator/synthetic"
VOICES = {
    "alto": ("en_GB-cori-high", 0.9),
    "bass": ("en_US-john-medium", 0.92),
    "soprano": ("en_GB-cori-high", 1.15),
    "tenor": ("en_US-john-medium", 1.18),
}
TAKES = 8
SPARE_TAKES = 4


def main() -> None:
    random = np.random.default_rng(1)
    for name, (model, pitch) in VOICES.items():
        speaker = Speaker(model, pitch)
        (FOLDER / name).mkdir(parents=True, exist_ok=True)
        for word in vocabulary.load("digits").words:
            takes = [speaker.say(f"{word},", random.uniform(0.9, 1.1)) for _ in range(TAKES + SPARE_TAKES)]
            # Given one word, Piper now and then babbles on or swallows it: drop the odd lengths.
            lengths = np.array([len(take) for take in takes])
            usual = np.argsort(np.abs(lengths - np.median(lengths)))[:TAKES]
            for number, index in enumerate(sorted(usual), 1):
                path = FOLDER / name / f"{word}_{number:02}.ogg"
                soundfile.write(path, takes[index] * 0.5, RATE, subtype="OPUS", compression_level=0.88)


if __name__ == "__main__":
    main()
