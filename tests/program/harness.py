"""Runs the ochre program in a temporary folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import h5py
import numpy as np

OCHRE = os.environ["OCHRE"]
SOURCE = Path(__file__).resolve().parents[2]


def reproducible_data(path):
    """Every dataset in a result file except the timings."""
    data = {}

    def keep(name, item):
        if isinstance(item, h5py.Dataset) and not name.endswith("seconds"):
            data[name] = item[()]

    with h5py.File(path) as file:
        file.visititems(keep)
    return data


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def ochre(self, *arguments, status=0, **options):
        done = subprocess.run([OCHRE, *arguments], capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def study(self, config, *arguments, output="out.h5", **options):
        Path("study.toml").write_text(config)
        return self.ochre("run", "study.toml", "-o", output, *arguments, **options)

    def assert_same_data(self, first, second):
        np.testing.assert_equal(reproducible_data(first), reproducible_data(second))
