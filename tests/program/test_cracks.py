"""Crack networks from outside: NumPy's nearest seeds, Pillow's images and POV-Ray's renderings."""

import subprocess
from pathlib import Path

import h5py
import numpy as np
from PIL import Image

from harness import ProgramTest

KEPT = """experiment = "cracks"
keep = ["height", "labels", "seeds", "noise_height", "guide_height"]
[params]
"""


class Cracks(ProgramTest):
    def crack(self, params, *arguments, output="out.h5"):
        self.study(KEPT + params, "--overwrite", *arguments, output=output)
        with h5py.File(output) as file:
            return {name: item[0] for name, item in file.items() if isinstance(item, h5py.Dataset)}

    def test_with_no_noise_both_methods_give_the_nearest_seed(self):
        for method, cell_size, cells in ("pointwise", 10, 100), ("path", 5, 400):
            made = self.crack(
                f'size = [120, 90]\nnoise = 0\nmethod = "{method}"\ncell_size = {cell_size}')
            centres = np.stack(np.meshgrid(np.arange(120), np.arange(90)), axis=-1) + 0.5
            gaps = abs(centres[:, :, None] - made["seeds"])
            nearest = (np.minimum(gaps, [120, 90] - gaps) ** 2).sum(axis=-1).argmin(axis=-1)
            np.testing.assert_array_equal(made["labels"], nearest)
            self.assertEqual((made["cells"], len(np.unique(nearest))), (cells, cells))

    def test_threads_change_nothing(self):
        for method in "pointwise", "path":
            params = f'size = 640\ncell_size = 3\nmethod = "{method}"\nmax_width = 5'
            self.crack(params, "--threads", "1", output="one.h5")
            self.crack(params, "--threads", "2", output="two.h5")
            self.assert_same_data("one.h5", "two.h5")

    def test_a_guide_keeps_its_16_bits(self):
        levels = np.random.default_rng(1).integers(0, 65536, (64, 64)).astype(np.uint16)
        levels[0, :2] = 0, 65535
        Image.fromarray(levels).save("guide.png")
        made = self.crack('size = 64\nguide_file = "guide.png"')
        np.testing.assert_array_equal(np.round(made["guide_height"] * 65535), levels)

    def test_images_of_every_kind_and_size_guide(self):
        sizes = {"L": (128, 128), "RGB": (61, 47), "P": (500, 333), "LA": (90, 300), "1": (40, 40)}
        for mode, size in {**sizes, "RGBA": (200, 99)}.items():
            x, y = np.meshgrid(np.linspace(-1, 1, size[0]), np.linspace(-1, 1, size[1]))
            ring = abs(np.hypot(x, y) - 0.6) < 0.04
            Image.fromarray(np.uint8(255 * ring)).convert(mode).save("ring.png")
            made = self.crack('size = 128\nguide_file = "ring.png"')
            self.assertGreater(made["guide_followed"], 0.95, mode)

    def test_every_source_of_noise_tiles(self):
        np.save("slope.npy", np.random.default_rng(2).normal(size=(50, 70)).cumsum(0).cumsum(1))
        terrains = "fourier", "exact", "steps", "midpoint", "diamond-square"
        others = ['noise_formula = "x + fbm(3 * x, 3 * y)"', 'noise_file = "slope.npy"']
        for source in [f'noise_terrain = "{name}"' for name in terrains] + others:
            made = self.crack("size = 200\n" + source)
            self.assertGreater(made["tortuosity"], 1.001, source)
            for axis in 0, 1:
                noise = made["noise_height"]
                steps = ((noise - np.roll(noise, 1, axis)) ** 2).mean(axis=1 - axis)
                self.assertLess(steps[0], 1.5 * steps[1:].max(), source)

    def test_smooth_noise_is_no_steeper_where_it_was_made_to_tile(self):
        for terrain in "diamond-square", "exact":
            params = f'size = 128\nnoise_terrain = "{terrain}"\nnoise_hurst = 0.9'
            self.crack(params, "--set", "replicates=30")
            with h5py.File("out.h5") as file:
                noise = file["noise_height"][()]
            for axis in 1, 2:
                slopes = abs(noise - np.roll(noise, 1, axis)).mean(axis=(0, 3 - axis))
                self.assertLess(slopes[:16].mean(), 1.5 * slopes[16:].mean(), terrain)

    def test_cracks_do_not_follow_the_edge_of_a_guide_that_does_not_tile(self):
        np.save("slope.npy", np.random.default_rng(2).normal(size=(50, 70)).cumsum(0).cumsum(1))
        for source in 'guide_formula = "x + y + fbm(2 * x, 2 * y)"', 'guide_file = "slope.npy"':
            self.crack("size = 160\n" + source, "--set", "replicates=30")
            with h5py.File("out.h5") as file:
                labels, guides = file["labels"][()], file["guide_height"][()]
            for axis in 1, 2:
                steps = abs(guides - np.roll(guides, 1, axis)).mean(axis=(0, 3 - axis))
                self.assertLess(steps[0], 1.5 * steps[1:].max(), source)
                cracked = (labels != np.roll(labels, 1, axis)).mean(axis=(0, 3 - axis))
                self.assertLess(cracked[0], 1.5 * cracked.mean(), source)

    def test_strokes_and_stripes_at_an_edge_stay_as_they_were_drawn(self):
        row, column = np.indices((64, 64))
        for drawing in abs(row - column / 2 - 9) < 3, column % 16 < 8, row < 20:
            np.save("drawing.npy", drawing.astype(float))
            made = self.crack('size = 64\nguide_file = "drawing.npy"')
            np.testing.assert_array_equal(made["guide_height"], drawing)

    def test_a_small_image_that_tiles_is_enlarged_round_the_torus(self):
        for shape in (8, 8), (1, 8):
            image = np.broadcast_to(np.sin((np.arange(8) + 0.5) * np.pi / 4), shape)
            np.save("wave.npy", image)
            made = self.crack('size = 64\nguide_file = "wave.npy"\nnoise_file = "wave.npy"')
            wave = np.interp((np.arange(64) + 0.5) / 8 - 0.5, np.arange(8), image[0], period=8)
            for name in "guide_height", "noise_height":
                stretched = (wave - wave.min()) / np.ptp(wave)
                np.testing.assert_allclose(made[name][0], stretched, atol=1e-6)

    def test_bad_input_is_refused_by_name(self):
        for params, cause in [
            ("size = 64\ncell_size = 1", "pixels across"),
            ("width = 0.5", "dotted"),
            ("width = 4\nmax_width = 2", "at least width"),
            ('finish = ["smooth:-1"]', "from 0.1 to 100"),
            ('guide_steps = "blur"', "crest:SHARE"),
            ('guide_formula = "x +"', "guide_formula"),
        ]:
            self.assertIn(cause, self.study(KEPT + params, status=2).stderr)

    def test_labels_have_a_colour_each(self):
        made = self.crack("size = 64\ncell_size = 20")
        self.ochre("export", "out.h5", "--array", "labels", "-o", "labels.png")
        colors = np.array(Image.open("labels.png")).reshape(-1, 3)
        self.assertEqual(len(np.unique(colors, axis=0)), 25)
        pairs = np.column_stack([colors, made["labels"].ravel()])
        self.assertEqual(len(np.unique(pairs, axis=0)), 25)

    def test_povray_renders_three_scenes_from_the_exported_heights(self):
        made = self.crack("size = 64\nedge_raising = 50")
        self.ochre("export", "out.h5", "-o", 'my "mud".pov')
        levels = np.array(Image.open("my__mud_.height.png"))
        np.testing.assert_allclose(levels, made["height"] / made["height"].max() * 65535, atol=0.51)
        Path('my "mud".pov').rename("mud.pov")
        renderers = [
            subprocess.Popen(f"povray mud.pov +W48 +H32 -D +O{scene} Declare=Scene={scene}".split(),
                             stderr=subprocess.DEVNULL)
            for scene in (1, 2, 3)
        ]
        self.assertEqual([renderer.wait() for renderer in renderers], [0, 0, 0])
        self.assertEqual(len({Image.open(f"{scene}.png").tobytes() for scene in (1, 2, 3)}), 3)
