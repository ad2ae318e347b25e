"""--overlay, --heatmap, --animate and --watch."""

import itertools
import unittest

import numpy as np
from PIL import Image, ImageSequence
from scratch import ScratchTest

MOVING = """{"background": "art.png", "walls": [{"rect": [150, 60, 10, 80]}], "lights": [
  {"x": 100, "y": 100, "orbit": {"radius": 30, "period": 1}}, {"x": 200, "y": 90, "flicker": 0.5}]}"""


class PreviewTest(ScratchTest):
    def picture(self, name: str = "level.preview.png") -> np.ndarray:
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGB")).astype(int)

    def preview(self, options: str) -> np.ndarray:
        self.shell(f"lightbake preview level.json {options} -o once.png")
        return self.picture("once.png")

    def test_each_frame_is_the_still_of_its_time(self) -> None:
        self.write("level.json", MOVING)
        art = np.random.default_rng(1).integers(0, 256, (300, 260, 4), dtype=np.uint8)
        part = "--crop 20,30,200,250 --scale 0.6 --overlay"
        for mode, options in itertools.product(["RGB", "RGBA"], ["", part]):
            Image.fromarray(art).convert(mode).save(self.folder / "art.png")
            self.shell(f"lightbake preview level.json --animate 0.2 --time 3 {options}")
            with Image.open(self.folder / "level.preview.png") as animation:
                self.assertEqual((animation.n_frames, animation.info["loop"], animation.info["duration"]), (5, 0, 40))
                frames = [np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(animation)]
            self.assertFalse(np.array_equal(frames[0], frames[4]))
            for index, frame in enumerate(frames):
                np.testing.assert_array_equal(frame[..., :3], self.preview(f"--time {3 + index / 25} {options}"))
                self.assertEqual(frame[..., 3].min() == 255, mode == "RGB")

    def test_refusals_write_nothing(self) -> None:
        # 256 frames of these are the limit.
        self.write("level.json", '{"size": [4096, 4096]}')
        self.assertIn("limit", self.shell("lightbake preview level.json --animate 10.28 --scale 0.1", 1))
        for options in ["--animate 0", "--animate nan", "--animate 601", "--heatmap --unlit", "--watch --scale 2"]:
            self.shell(f"lightbake preview level.json {options}", 2)
        self.shell("lightbake preview missing.json --watch", 2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["level.json"])

    def test_the_heatmap_has_the_legends_colour_for_each_brightness(self) -> None:
        self.write("level.json", '{"size": [400, 200]}')
        legend = self.preview("--heatmap")[155, 100 + 14 : 380 : 28]
        self.assertTrue(all(np.diff(legend @ [0.2126, 0.7152, 0.0722]) > 0))
        for ambient, step in [("black", 0), ("#333333", 2), ("#323232", 1), ("red", 2), ("lime", 7), ("white", 9)]:
            np.testing.assert_array_equal(self.preview(f"--heatmap --ambient '{ambient}'")[0, 0], legend[step])

    def test_the_overlay_marks_things_where_they_are(self) -> None:
        self.write("level.json", """{"size": [1000, 800], "ambient": "black",
            "lights": [{"x": 351, "y": 351, "radius": 100, "color": "red", "intensity": 0.1}],
            "walls": [{"line": [[501, 250], [501, 350]]}], "zones": [{"rect": [650, 450, 100, 100], "min": 0.5}]}""")
        picture = self.preview("--overlay --crop 200,200,800,600 --scale 0.5")
        for x, y, channel in [(351, 351, 0), (251, 351, 0), (501, 300, 2), (735, 535, 1)]:
            pixel = picture[(y - 200) // 2, (x - 200) // 2]
            self.assertEqual((pixel.argmax(), pixel.max() > 20), (channel, True), (x, y))
        self.assertTrue((picture[90:180, 220:280] == (255, 100, 112)).all(axis=2).any(), "the zone's finding")
        self.assertEqual(picture[230, 130].tolist(), [0, 0, 0])

    def test_the_watch_follows_every_file_and_outlives_every_fault(self) -> None:
        level = '{"background": "art.png", "include": ["more.txt"], "ambient": "%s"}'
        self.write_art((80, 60), (200, 100, 50))
        self.write("more.txt", "10 10\n")
        self.write("level.json", level % "#123456")
        self.start("lightbake preview level.json --watch --crop 5,5,70,50")

        def expect_fresh_picture() -> None:
            fresh = self.preview("--crop 5,5,70,50")
            self.wait_until(lambda: "wrote" in self.read("log") and np.array_equal(self.picture(), fresh))

        def expect_fault(code: str) -> None:
            self.wait_until(lambda: code in self.read("log"))
            np.testing.assert_array_equal(self.picture(), self.picture("once.png"))

        expect_fresh_picture()
        self.write_by_renaming("more.txt", "60 40 red\n")
        expect_fresh_picture()
        self.write_art((80, 60), (0, 255, 255))
        expect_fresh_picture()
        self.write("level.json", level[:30])
        expect_fault("syntax")
        (self.folder / "level.json").unlink()
        expect_fault("cannot-read")
        self.write("level.json", level % "#654321")
        expect_fresh_picture()
        (self.folder / "art.png").write_bytes((self.folder / "art.png").read_bytes()[:60])
        expect_fault("bad-image")
        (self.folder / "more.txt").unlink()
        expect_fault("missing-file")
        self.write_art((80, 60), (255, 0, 255))
        self.write("more.txt", "30 30 blue\n")
        expect_fresh_picture()


if __name__ == "__main__":
    unittest.main()
