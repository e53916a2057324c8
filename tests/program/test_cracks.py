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
