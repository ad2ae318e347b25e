"""Two builds agree on the samples: agreement_test.py OUR_LIGHTBAKE [EMULATOR...] THEIR_LIGHTBAKE"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

SOURCE = Path(__file__).parents[2]
OURS, THEIRS = sys.argv[1:2], sys.argv[2:]
SKIPPED = 77


class AgreementTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        shutil.copytree(SOURCE / "levels", self.folder, dirs_exist_ok=True)
        self.samples = sorted(level.parent.name for level in self.folder.glob("*/level.json"))
        self.assertGreater(len(self.samples), 5)

    def lightbake(self, program, arguments):
        done = subprocess.run([*program, *arguments.split()], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{arguments}: {done.stdout}{done.stderr}")

    def picture(self, program, arguments):
        self.lightbake(program, f"preview {arguments} -o lit.png")
        with Image.open(self.folder / "lit.png") as picture:
            return np.asarray(picture).astype(np.int16)

    def test_pictures_are_within_one_level(self):
        for sample in self.samples:
            with self.subTest(sample):
                arguments = f"{sample}/level.json --time 1.5 --hour 17.3"
                self.assertLessEqual(abs(self.picture(OURS, arguments) - self.picture(THEIRS, arguments)).max(), 1)

    def test_a_bake_of_either_is_fresh_for_the_other(self):
        for sample in self.samples:
            with self.subTest(sample):
                self.lightbake(OURS, f"bake {sample}/level.json")
                self.lightbake(THEIRS, f"bake --check {sample}/level.json")
        self.lightbake(THEIRS, "bake village/level.json --hour 17.3")
        self.lightbake(OURS, "bake --check village/level.json --hour 17.3")


if __name__ == "__main__":
    if not Path(OURS[0]).exists():
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
