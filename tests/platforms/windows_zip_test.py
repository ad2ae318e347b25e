"""A designer's first minutes with the Windows zip: scripts/with-wine python3 windows_zip_test.py ZIP"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path
from urllib.parse import quote

from PIL import Image, ImageGrab

FOLDER = "Zoë's games/Подвал 地下"
ARCHIVE = Path(sys.argv[1])
RED_ROOM = '{"size": [800, 600], "ambient": "red"}'


def framed(message):
    body = json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class ZipTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(dir=Path(os.environ["WINEPREFIX"], "drive_c"))
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name, FOLDER)
        self.windows_folder = f"{Path(scratch.name).name}/{FOLDER}"
        with zipfile.ZipFile(ARCHIVE) as archive:
            archive.extractall(self.folder)
        self.package = self.folder / ARCHIVE.stem
        self.program = ["wine", self.package / "lightbake.exe"]

    def lightbake(self, *arguments, status=0):
        done = subprocess.run([*self.program, *arguments], cwd=self.folder, capture_output=True, timeout=60)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout.decode()

    def start(self, *arguments, **options):
        process = self.enterContext(subprocess.Popen([*self.program, *arguments], cwd=self.folder, **options))
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def color_in(self, name):
        try:
            with Image.open(self.folder / name) as picture:
                return picture.getpixel((5, 5))[:3]
        except FileNotFoundError:
            return None

    def test_the_tutorial(self):
        tutorial = (self.package / "docs/tutorial.md").read_text()
        mansion = f"{ARCHIVE.stem}\\levels\\mansion\\level.json"
        self.lightbake("preview", mansion, "--unlit", "--crop", "400,600,800,600", "-o", "cellar.png")
        for line in re.search("```sh\n(.*?)```", tutorial, re.S)[1].splitlines():
            self.lightbake(*line.split()[1:])
        level = re.search("```jsonc\n(.*?)```", tutorial, re.S)[1]
        (self.folder / "cellar.lights.json").write_text(level, encoding="utf-8-sig", newline="\r\n")
        self.lightbake("validate", "--strict", "*.lights.json")
        self.lightbake("preview", f"C:/{self.windows_folder}/cellar.lights.json", "--overlay", "-o", "погреб.png")
        self.assertIsNotNone(self.color_in("погреб.png"))

    def test_each_command_takes_names_in_any_script(self):
        lights = {"lights": [{"x": 9, "y": 9, "shape": "晕.png"}], "states": {"ночь": {"ambient": "black"}}}
        level = "уровни/é.lights.json"
        (self.folder / "уровни").mkdir()
        (self.folder / level).write_text(json.dumps({"size": [64, 64], **lights}))
        Image.new("RGB", (8, 8), "white").save(self.folder / "уровни/晕.png")
        self.lightbake("validate", "уровни", "--root", "уровни")
        self.lightbake("bake", level, "--state", "ночь")
        self.assertEqual(len(list(self.folder.glob("уровни/é.state=*.lightmap"))), 1)
        self.lightbake("bake", level, "-o", "свет")
        self.lightbake("bake", level, "-o", "свет", "--check")
        self.lightbake("export", level, "-o", "вывод.json")
        self.lightbake("diff", level, "вывод.json", "--exit-zero", "-o", "差.png")
        self.lightbake("preview", level, "--background", "差.png")
        self.lightbake("init", "差.png")
        made = ["уровни/é.preview.png", "свет", "вывод.json", "差.lights.json"]
        self.assertEqual([name for name in made if not (self.folder / name).exists()], [])

    def test_a_network_share(self):
        share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/server/share")
        share.parent.mkdir(parents=True)
        share.symlink_to(self.package)
        level = r"\\server\share\levels\crypt\level.json"
        for command in ("validate", "preview", "bake"):
            self.lightbake(command, level)
        self.assertIsNotNone(self.color_in(self.package / "levels/crypt/level.preview.png"))
        self.lightbake("bake", "--check", f"{ARCHIVE.stem}/levels/crypt/level.json")

    def test_the_language_server(self):
        (self.folder / "torches.txt").write_text("x y\n10 10\n")
        uri = "file:///c%3A/" + quote(f"{self.windows_folder}/level.json")
        document = {"uri": uri, "text": '{\r\n"include": ["torches.txt"],\r\n"ambient": "rde"}'}
        server = self.start("lsp", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        server.stdin.write(framed({"id": 1, "method": "initialize"}))
        server.stdin.write(framed({"method": "textDocument/didOpen", "params": {"textDocument": document}}))
        server.stdin.flush()
        message = {}
        while message.get("method") != "textDocument/publishDiagnostics":
            length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", server.stdout.readline())[1])
            message = json.loads(server.stdout.read(length + 2))
        self.assertEqual(message["params"]["uri"], uri)
        self.assertEqual([found["range"]["start"]["line"] for found in message["params"]["diagnostics"]], [2])
        server.communicate(framed({"id": 2, "method": "shutdown"}) + framed({"method": "exit"}), timeout=30)
        self.assertEqual(server.returncode, 0)

    def test_watch_sees_saves_of_one_size_in_one_second(self):
        (self.folder / "level.json").write_text(RED_ROOM)
        self.start("preview", "level.json", "--watch", "-q")
        self.wait_until(lambda: self.color_in("level.preview.png") == (255, 0, 0))
        for green in (0x11, 0x22, 0x33):
            (self.folder / "level.json").write_text(RED_ROOM.replace("red", f"#00{green:x}00"))
            self.wait_until(lambda: self.color_in("level.preview.png") == (0, green, 0))

    def test_the_viewer(self):
        def shows(color):
            return sum(count for count, each in ImageGrab.grab(xdisplay="").getcolors(1 << 24) if each == color) > 1e5

        (self.folder / "étage.json").write_text(RED_ROOM)
        viewer = self.start("view", "étage.json")
        self.wait_until(lambda: shows((255, 0, 0)))
        (self.folder / "étage.json").write_text(RED_ROOM.replace("red", "blue"))
        self.wait_until(lambda: shows((0, 0, 255)))
        subprocess.run("xdotool search --name lightbake$ windowfocus --sync key q".split(), check=True)
        self.assertEqual(viewer.wait(30), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
