"""Terrain goes out to NumPy and Pillow, and their files come in to the same estimators."""

import resource
from pathlib import Path

import h5py
import numpy as np
import xarray as xr
from PIL import Image

from harness import ProgramTest

KEPT = 'experiment = "terrain"\nkeep = ["height"]\n[params]\n'


def cholesky_fbm(shape, hurst, seed):
    """An exact field by a method that shares nothing with ochre's."""
    points = np.indices(shape).reshape(len(shape), -1).T + 1.0
    norms = (points ** 2).sum(axis=1) ** hurst
    gaps = ((points[:, None] - points[None]) ** 2).sum(axis=2) ** hurst
    root = np.linalg.cholesky((norms[:, None] + norms[None] - gaps) / 2)
    return (root @ np.random.default_rng(seed).normal(size=len(points))).reshape(shape)


class Terrain(ProgramTest):
    def measure(self, name):
        self.study(KEPT + f'file = "{name}"', "--overwrite")
        with xr.open_dataset("out.h5") as data:
            return data.isel(trial=0).load()

    def test_every_format_gives_numpys_variogram(self):
        field = cholesky_fbm((40, 50), 0.7, 1)
        levels = np.round((field - field.min()) / np.ptp(field) * 65535).astype(np.uint16)
        Image.fromarray(levels).save("z.png")
        np.save("z.npy", levels.astype(">f8") + 1e9)
        np.savetxt("z.csv", levels, fmt="%d", delimiter=";", header="a title", newline="\r\n")
        with h5py.File("z.h5", "w") as file:
            file["dem/z"] = levels
        z = levels.astype(float)
        lags = np.array([1, 2, 4, 8])
        along_x = np.array([np.mean((z[:, h:] - z[:, :-h]) ** 2) for h in lags])
        along_y = np.array([np.mean((z[h:] - z[:-h]) ** 2) for h in lags])
        slope = np.polyfit(np.log(lags), np.log(along_x + along_y), 1)[0]
        for name in ["z.png", "z.npy", "z.csv", "z.h5#dem/z"]:
            with self.subTest(name):
                found = self.measure(name)
                np.testing.assert_allclose(found.variogram_x[lags - 1], along_x, rtol=1e-5)
                np.testing.assert_allclose(found.variogram_y[lags - 1], along_y, rtol=1e-5)
                self.assertAlmostEqual(float(found.hurst_variogram), slope / 2, places=5)
                self.assertTrue(found.hurst_whittle_low < 0.7 < found.hurst_whittle_high)
        np.testing.assert_array_equal(found.height, levels)
        Path("z.h5").unlink()
        self.ochre("verify", "out.h5")

    def test_a_profile_in_a_table_has_its_exponent(self):
        heights = cholesky_fbm((2000,), 0.3, 2)
        np.savetxt("p.csv", np.c_[np.arange(2000) * 0.5, heights], delimiter=",",
                   header="distance,height", comments="")
        found = self.measure("p.csv")
        np.testing.assert_allclose(found.height, heights, atol=1e-12)
        for name in ["hurst_whittle", "hurst_variogram", "hurst_dfa"]:
            self.assertTrue(found[name + "_low"] < 0.3 < found[name + "_high"], name)

    def test_the_largest_usual_field_is_not_refused_under_three_gigabytes(self):
        self.study(KEPT + "size = 16384", "--dry-run", "--threads", "2",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9,) * 2))

    def test_a_flat_file_is_refused(self):
        np.save("flat.npy", np.ones((9, 9)))
        self.assertIn("all its heights are equal",
                      self.study(KEPT + 'file = "flat.npy"', status=2).stderr)

    def test_a_tilt_is_ignored_until_it_would_bury_the_detail(self):
        field = cholesky_fbm((40, 50), 0.7, 1)
        found = []
        for tilt in [0, 1e4]:
            np.save("z.npy", field + tilt * np.arange(50))
            found.append(float(self.measure("z.npy").hurst_whittle))
        self.assertAlmostEqual(*found, delta=0.002)
        np.save("z.npy", field + 1e6 * np.arange(50))
        self.assertIn("subtract its plane", self.study(KEPT + 'file = "z.npy"', status=2).stderr)

    def test_heights_whose_squares_would_overflow_are_refused(self):
        np.save("z.npy", 1e20 * np.eye(9))
        self.assertIn("within 1e18", self.study(KEPT + 'file = "z.npy"', status=2).stderr)

    def test_the_list_asks_keep_only_for_what_it_takes(self):
        listing = self.ochre("list", "terrain").stdout
        self.assertIn("height(row, column), if named in keep\n", listing)
        self.assertIn("increment_variance(row, column)\n", listing)

    def test_exports_keep_the_heights(self):
        self.study(KEPT + "size = [90, 61]")
        for name in ["z.npy", "z.png"]:
            self.ochre("export", "out.h5", "-o", name)
        self.ochre("export", "out.h5", "--tone", "relief", "-o", "relief.png")
        with h5py.File("out.h5") as file:
            height = file["height"][0]
        np.testing.assert_array_equal(np.load("z.npy"), height)
        with Image.open("z.png") as picture:
            levels = np.asarray(picture)
        np.testing.assert_allclose(levels, (height - height.min()) / np.ptp(height) * 65535,
                                   atol=0.51)
        with Image.open("relief.png") as picture:
            shades = np.asarray(picture, dtype=float)
        rise = sum(np.gradient(height))  # Ground that rises away from the light faces it.
        self.assertGreater(np.corrcoef(shades.ravel(), rise.ravel())[0, 1], 0.7)

    def test_shards_and_threads_give_the_same_fields_and_maps(self):
        config = ('experiment = "terrain"\nreplicates = 3\nkeep = ["height"]\n'
                  '[params]\nsize = [700, 450]\n'
                  'estimators = ["error", "whittle", "spectrum", "kurtosis", "creases"]\n'
                  '[sweep]\nmethod = ["fourier", "exact", "steps", "diamond-square"]\n')
        self.study(config, "--threads", "1", output="whole.h5")
        for shard in range(2):
            self.study(config, "--threads", "4", "--shard", f"{shard}/2", output=f"{shard}.h5")
        self.ochre("merge", *sorted(Path().glob("[01]*.h5")), "-o", "merged.h5")
        self.assert_same_data("whole.h5", "merged.h5")
