"""The viewer, with real mouse and key events. On a screen of 800 by 600, a level of that size lies pixel on pixel."""

import subprocess
import unittest

import numpy as np
from PIL import Image, ImageGrab
from scratch import PATIENCE, ScratchTest

LEVEL = """// Café
{
  "size": [800, 600], "ambient": "#202020",
  "presets": { "torch": { "radius": 60, "color": "red", "shape": "hard" } },
  "lights": [
    { "x": 100,  "y": 200, "preset": "torch" },  // by the door
    { "x": 400,  "y": 200, "preset": "torch" },
  ],
}
"""
MOVED = LEVEL.replace('100,  "y": 200', '250,  "y": 330')
RED = (255, 32, 32)
DARK = (32, 32, 32)


def xdotool(command: str) -> str:
    return subprocess.run(["xdotool", *command.split()], capture_output=True, text=True).stdout.strip()


def screen() -> np.ndarray:
    return np.asarray(ImageGrab.grab(xdisplay="").convert("RGB")).astype(int)


class WindowTest(ScratchTest):
    def open(self, level: str = LEVEL, state: str = "") -> None:
        self.write("level.json", level)
        self.start("lightbake view level.json")
        self.expect_state(state)
        xdotool("search --name lightbake$ windowmove 0 0 mousemove 1 1 mousemove 2 2")

    def expect_state(self, state: str) -> None:
        title = " ".join(f"level.json {state} - lightbake".split())
        self.wait_until(lambda: xdotool("search --name lightbake$ getwindowname") == title)

    def expect_pixel(self, x: int, y: int, color: tuple[int, int, int]) -> None:
        self.wait_until(lambda: abs(screen()[y, x] - color).max() <= 2)

    def expect_exit(self, keys: str) -> None:
        xdotool(f"key {keys}")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def drag_first_light(self) -> None:
        xdotool("mousemove 102 201 mousedown 1 mousemove 180 250 mousemove 252 331 mouseup 1")
        self.expect_pixel(230, 310, RED)
        self.expect_state("(unsaved)")

    def save(self) -> None:
        xdotool("key ctrl+s")
        self.expect_state("")

    def test_edits_change_only_their_numbers(self) -> None:
        self.open()
        self.drag_first_light()
        self.expect_pixel(80, 180, DARK)
        self.assertEqual(self.read("level.json"), LEVEL)
        self.save()
        self.assertEqual(self.read("level.json"), MOVED)

        # Two notches of radius, a new light, and one more that is undone.
        xdotool("mousemove 400 200 click 1 click 4 click 4 mousemove 120 400 click 3 mousemove 500 400 click 3")
        self.expect_pixel(480, 380, RED)
        xdotool("key ctrl+z")
        self.expect_pixel(480, 380, DARK)
        self.save()
        added = '"radius": 70 },\n    { "x": 120, "y": 400, "preset": "torch" },\n  ]'
        self.assertEqual(self.read("level.json"), MOVED.replace(" },\n  ]", ", " + added))
        self.expect_exit("q")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["level.json", "log"])

    def test_a_save_keeps_what_changed_on_disk(self) -> None:
        self.open()
        self.drag_first_light()
        more = ('"lights": [', '"lights": [\n    { "x": 100, "y": 60, "preset": "torch" },')
        self.write_by_renaming("level.json", LEVEL.replace(*more))
        self.expect_pixel(80, 40, RED)
        self.expect_pixel(230, 310, RED)
        self.save()
        self.assertEqual(self.read("level.json"), MOVED.replace(*more))

    def test_unsaved_edits_outlast_the_window(self) -> None:
        self.open()
        self.drag_first_light()
        self.expect_exit("q k")
        self.assertEqual(self.read("level.json"), LEVEL)
        self.open(state="(unsaved)")
        self.process.kill()
        self.process.wait()
        self.open(state="(unsaved)")
        self.expect_exit("q s")
        self.assertEqual(self.read("level.json"), MOVED)

        self.open()
        self.drag_first_light()
        self.expect_exit("q d")
        self.assertEqual(self.read("level.json"), LEVEL)
        self.assertFalse((self.folder / "level.json.unsaved").exists())

    def test_errors_show_over_the_last_good_picture(self) -> None:
        self.open(LEVEL[:40], "(errors)")
        self.write("level.json", LEVEL)
        self.expect_pixel(80, 180, RED)
        for spoil in ["truncate -s 90 level.json", "rm level.json"]:
            self.expect_state("")
            before = screen()
            self.shell(spoil)
            self.expect_state("(errors)")
            self.wait_until(lambda: not np.array_equal(screen()[450:560], before[450:560]))
            np.testing.assert_array_equal(screen()[100:300, :200], before[100:300, :200])
            self.write("level.json", LEVEL)
        self.write("level.json", MOVED)
        self.expect_pixel(230, 310, RED)

    def test_large_art_looks_as_in_a_preview(self) -> None:
        blocks = np.random.default_rng(1).integers(0, 256, (50, 80, 3), dtype=np.uint8)
        Image.fromarray(blocks).resize((4800, 3000), Image.NEAREST).save(self.folder / "art.png", compress_level=1)
        self.open("""{"background": "art.png", "ambient": "gray", "walls": [{"rect": [2450, 1500, 30, 90]}],
            "lights": [{"x": 2400, "y": 1600, "radius": 400}]}""")

        def expect_preview(options: str, top: int, tolerance: float) -> None:
            self.shell(f"lightbake preview level.json {options}")
            with Image.open(self.folder / "level.preview.png") as preview:
                wanted = np.asarray(preview)[:500]
            self.wait_until(lambda: abs(screen()[top : top + 500] - wanted).mean() < tolerance)

        xdotool("mousemove 400 300 key h l")
        expect_preview("--scale 0.166667", 36, 3)
        xdotool("key 1 mousedown 1 mousemove 300 250 mouseup 1")
        expect_preview("--crop 2103,1337,800,600", 0, 0.5)
        self.write_art((4800, 3000), (255, 0, 255))
        expect_preview("--crop 2103,1337,800,600", 0, 0.5)

    def test_animation_plays(self) -> None:
        self.open(LEVEL.replace('"shape"', '"pulse": {"amount": 1, "period": 0.5}, "shape"'))
        self.wait_until(lambda: screen()[180, 80, 0] > 200)
        self.wait_until(lambda: screen()[180, 80, 0] < 100)

    def test_it_says_why_it_cannot_start(self) -> None:
        self.write("level.json", LEVEL)
        for display in ["env -u DISPLAY", "DISPLAY=nonsense"]:
            self.assertIn("no display", self.shell(f"{display} lightbake view level.json", 2))
        self.assertIn("missing.json", self.shell("lightbake view missing.json", 2))
        self.shell("cp $(command -v lightbake) alone")
        self.assertIn("cannot start the viewer", self.shell("./alone view level.json", 2))


if __name__ == "__main__":
    unittest.main()
