"""The viewer, with real mouse and key events. Beside the panel and the status bar, the window leaves 800 by 600
pixels, so a level of that size lies pixel on pixel.
"""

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
ROOM = """{
  "background": "art.png",
  "ambient": "#202020",
  "lights": [
    { "x": 200, "y": 300, "color": "red", "radius": 500, "shape": "hard" }
  ],
  "walls": [
    { "line": [[600, 264], [600, 96], [96, 96], [96, 496], [600, 496], [600, 336]] },
    { "line": [[600, 264], [600, 336]], "id": "door" },
    { "rect": [320, 280, 40, 40] },
    { "circle": [200, 400, 24] }
  ],
  "areas": [
    { "rect": [96, 96, 504, 400], "ambient": "#000040" }
  ],
  "zones": [
    { "rect": [160, 160, 80, 80], "min": 0.2 }
  ]
}
"""
RED = (255, 32, 32)
DARK = (32, 32, 32)


def xdotool(command: str) -> str:
    return subprocess.run(["xdotool", *command.split()], capture_output=True, text=True).stdout.strip()


def drag(x: int, y: int, to_x: int, to_y: int) -> str:
    return f"mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"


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

    def set_key(self, key: str, value: str) -> None:
        xdotool(f"key ctrl+f type {key}")
        xdotool("key Return")
        xdotool(f"type {value}")
        xdotool("key Return")

    def test_a_bare_image_becomes_a_lit_room(self) -> None:
        self.write_art((800, 600), (255, 255, 255))
        self.open('{\n  "background": "art.png"\n}\n')
        self.set_key("ambient", "#202020")
        self.expect_pixel(400, 300, DARK)

        # Three sides, from sloppy clicks. A door that snaps to their ends, a crate and a pillar.
        xdotool("key shift+w o o o")
        xdotool("mousemove 602 262 click 1 mousemove 599 97 click 1 mousemove 97 94 click 1 mousemove 95 497 click 1")
        xdotool("mousemove 598 495 click 1 mousemove 601 337 click 1 key Return")
        xdotool("mousemove 605 266 click 1 mousemove 596 332 click 1 key Return")
        self.set_key("id", "door")
        xdotool(f"key o {drag(321, 279, 361, 319)} key o {drag(200, 400, 225, 401)}")
        xdotool(f"key shift+a o o {drag(97, 97, 598, 497)}")
        self.set_key("ambient", "#000040")
        xdotool(f"key shift+z {drag(160, 160, 240, 240)}")
        self.set_key("min", "0.2")
        xdotool("key Escape Escape")

        xdotool("mousemove 200 300 click 3")
        self.set_key("color", "red")
        self.set_key("shape", "hard")
        xdotool(drag(328, 300, 700, 300))  # Its radius.
        self.expect_pixel(280, 200, (255, 0, 64))
        self.expect_pixel(450, 315, (0, 0, 64))
        self.expect_pixel(640, 150, DARK)
        self.save()
        self.assertEqual(self.read("level.json"), ROOM)
        self.shell("lightbake validate --strict level.json")

    def test_handles_turn_a_light_and_reshape_a_wall(self) -> None:
        walls = '"walls": [{ "polygon": [[500, 400], [600, 400], [550, 500]] }],'
        walled = LEVEL.replace('"lights"', walls + '\n  "lights"')
        self.open(walled)
        xdotool(f"mousemove 400 200 click 1 {drag(430, 200, 400, 260)} {drag(400, 155, 440, 240)}")
        self.expect_pixel(410, 245, RED)
        self.expect_pixel(380, 180, DARK)
        xdotool(f"key w mousemove 520 400 click 1 {drag(550, 400, 553, 361)} mousemove 500 400 click 3")
        self.save()
        turned = walled.replace('" },\n  ]', '", "angle": 90, "spread": 90 },\n  ]')
        self.assertEqual(self.read("level.json"), turned.replace("[500, 400]", "[552, 360]"))

    def test_several_lights_are_copied_changed_and_deleted_at_once(self) -> None:
        self.open()
        xdotool(f"keydown shift {drag(50, 150, 450, 250)} keyup shift key ctrl+d {drag(116, 216, 100, 400)}")
        self.set_key("radius", "90")
        self.expect_pixel(465, 410, RED)
        xdotool("mousemove 100 200 click 1 keydown shift mousemove 400 400 click 1 keyup shift key Delete")
        self.expect_pixel(80, 180, DARK)
        self.save()
        first, second = LEVEL.splitlines(keepends=True)[5:7]
        copy = '    { "x": 100,  "y": 400, "preset": "torch", "radius": 90 },\n'
        self.assertEqual(self.read("level.json"), LEVEL.replace(first + second, second + copy))
        xdotool("key ctrl+z ctrl+z ctrl+z ctrl+z")
        self.expect_pixel(80, 180, RED)
        self.expect_state("(unsaved)")
        self.save()
        self.assertEqual(self.read("level.json"), LEVEL)

    def test_a_field_takes_only_a_whole_value_that_fits(self) -> None:
        self.open()
        xdotool("mousemove 400 200 click 1")
        self.set_key("spread", "400")
        self.set_key("intensity", "0,8")
        self.set_key("nothing", "qd")
        xdotool("key ctrl+f type radius")
        xdotool("key Return BackSpace 5 5 Escape")
        xdotool("key ctrl+f type glow")
        xdotool(drag(943, 174, 1143, 174))
        self.expect_state("(unsaved)")
        self.save()
        self.assertRegex(self.read("level.json"), r'400,  "y": 200, "preset": "torch", "glow": 0\.\d\d? },')

    def test_the_colour_picker_sets_a_colour(self) -> None:
        self.open()
        xdotool("mousemove 400 200 click 1 key ctrl+f type color")
        xdotool(f"mousemove 943 174 click 1 sleep 0.2 {drag(1000, 260, 700, 100)}")  # Past its white corner.
        self.expect_pixel(380, 180, (255, 255, 255))
        self.save()
        self.assertEqual(self.read("level.json"), LEVEL.replace('" },\n  ]', '", "color": "#ffffff" },\n  ]'))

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
            self.wait_until(lambda: not np.array_equal(screen()[500:600, :800], before[500:600, :800]))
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
            self.wait_until(lambda: abs(screen()[top : top + 500, :800] - wanted).mean() < tolerance)

        xdotool("mousemove 400 300 key l")
        expect_preview("--scale 0.166667", 50, 3)
        xdotool("key 1 mousedown 1 mousemove 300 250 mouseup 1")
        expect_preview("--crop 2103,1253,800,600", 0, 0.5)
        self.write_art((4800, 3000), (255, 0, 255))
        expect_preview("--crop 2103,1253,800,600", 0, 0.5)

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
