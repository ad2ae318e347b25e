"""A test case that runs lightbake in a folder of its own."""

import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Callable

from PIL import Image

PATIENCE = 30


class ScratchTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def write_by_renaming(self, name: str, text: str) -> None:
        self.write("draft~", text)
        (self.folder / "draft~").replace(self.folder / name)

    def write_art(self, size: tuple[int, int], color: tuple[int, int, int]) -> None:
        Image.new("RGB", size, color).save(self.folder / "art.png")

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def shell(self, command: str, status: int = 0) -> str:
        """Gives its standard error."""
        done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def start(self, command: str) -> None:
        """Its standard error goes to the file "log"."""
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(command.split(), cwd=self.folder, stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def wait_until(self, condition: Callable[[], object]) -> None:
        """Fails if the program that was started ends first."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.process.poll(), self.read("log"))
            self.assertLess(time.monotonic(), deadline, self.read("log"))
            time.sleep(0.01)
