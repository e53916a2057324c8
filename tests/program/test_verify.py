"""verify reruns a file from the file alone, and catches any one changed value."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import h5py

from harness import OCHRE, ProgramTest

STUDY = """
experiment = "ifs-convergence"
replicates = 3
keep = ["hits"]
params = { system = "gasket", size = 16 }
sweep = { criterion = ["coverage", "hausdorff", "measure"] }
"""


class Verify(ProgramTest):
    def setUp(self):
        super().setUp()
        self.study(STUDY)
        os.remove("study.toml")

    def verify_changed(self, name, index, value, *arguments, status=1):
        shutil.copy("out.h5", "changed.h5")
        with h5py.File("changed.h5", "r+") as file:
            file[name][index] = value(file[name][index])
        return self.ochre("verify", "changed.h5", *arguments, status=status).stdout

    def test_an_untouched_file_verifies_whole_or_by_sample(self):
        self.assertIn("9 of 9 trials", self.ochre("verify", "out.h5", "--threads", "3").stdout)
        self.assertIn("2 of 9 trials", self.ochre("verify", "out.h5", "--sample", "2").stdout)

    def test_one_changed_value_is_named(self):
        for name, index, value, expected in [
            ("iterations", 4, lambda x: x + 1, 'trial 4 (criterion = "hausdorff", replicate 1)'),
            ("predicted_iterations", 7, lambda x: x * (1 + 2**-52), "predicted_iterations is"),
            ("converged", 0, lambda x: 0, "converged is false in the file, but should be true"),
            ("hits", (8, 2, 5), lambda x: x + 7, "hits[2, 5] is 7 in the file, but should be 0"),
            ("curve_value", (1, 3), lambda x: 0.5, "curve_value[3] is 0.5"),
            ("size", 5, lambda x: 32, "size is 32 in the file, but should be 16"),
            ("system", 2, lambda x: "fern", "system is fern"),
            ("status", 6, lambda x: "failed", "trial 6"),
        ]:
            with self.subTest(name):
                self.assertIn(expected, self.verify_changed(name, index, value))

    def test_the_first_of_several_differences_is_named(self):
        self.assertIn("trial 2 ", self.verify_changed("iterations", slice(2, 9), lambda x: x + 1))

    def test_timings_may_differ(self):
        self.verify_changed("seconds", 0, lambda x: 99, status=0)

    def test_a_file_that_lacks_a_part_gets_a_message(self):
        for name in ("status", "converged", "iterations", "trial"):
            with self.subTest(name):
                shutil.copy("out.h5", "changed.h5")
                with h5py.File("changed.h5", "r+") as file:
                    del file[name]
                self.assertIn("is damaged", self.ochre("verify", "changed.h5", status=2).stderr)

    def test_a_changed_attribute_is_caught(self):
        for name, key, value in [("/", "experiment", "ifs-hits"),
                                 ("iterations", "censored_unless", "")]:
            with self.subTest(key):
                shutil.copy("out.h5", "changed.h5")
                with h5py.File("changed.h5", "r+") as file:
                    file[name].attrs[key] = value
                self.assertIn("is damaged", self.ochre("verify", "changed.h5", status=2).stderr)

    def test_damaged_strings_crash_nothing_even_without_the_checksum(self):
        unsealed = Path("out.h5").read_bytes()[:-1]
        heap = unsealed.index(b"GCOL")
        chance = random.Random(3)
        statuses = set()
        for _ in range(12):
            damaged = bytearray(unsealed)
            for _ in range(8):
                damaged[heap + chance.randrange(1000)] = chance.randrange(256)
            Path("damaged.h5").write_bytes(damaged)
            shown = subprocess.run([OCHRE, "show", "damaged.h5"], capture_output=True)
            statuses.add(shown.returncode)
        self.assertEqual(statuses - {0}, {2})
