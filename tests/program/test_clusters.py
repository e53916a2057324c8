"""Shards from several processes merge into the data of one run."""

import glob
import os
import shutil
import subprocess
import unittest

import h5py

from harness import OCHRE, ProgramTest

STUDY = """
experiment = "ifs-convergence"
replicates = 4
keep = ["hits"]
sweep = { system = ["gasket", "fern"], size = [16, 24] }
"""


class Clusters(ProgramTest):
    def setUp(self):
        super().setUp()
        self.study(STUDY, output="whole.h5")

    def merge(self, count):
        shards = glob.glob(f"out.shard-*-of-{count}.h5")
        self.assertEqual(len(shards), count)
        self.ochre("merge", *shards, "-o", "out.h5")
        self.assert_same_data("out.h5", "whole.h5")

    def run_array(self, count):
        for task in range(count):
            self.study(STUDY, "--shard", "auto", env={
                "SLURM_ARRAY_TASK_ID": str(task), "SLURM_ARRAY_TASK_COUNT": str(count)})

    def test_a_job_array_merges_into_the_whole(self):
        self.run_array(3)
        self.merge(3)

    @unittest.skipUnless(shutil.which("mpirun.openmpi"), "needs Open MPI")
    def test_open_mpi_ranks_merge_into_the_whole(self):
        as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        subprocess.run(["mpirun.openmpi", *as_root, "--oversubscribe", "-n", "3",
                        "--mca", "plm", "isolated", "--mca", "oob_tcp_if_include", "lo",
                        OCHRE, "run", "study.toml", "--shard", "auto", "-o", "out.h5"],
                       check=True, stdout=subprocess.DEVNULL)
        self.merge(3)

    def test_shards_of_another_build_are_mixed_in_only_on_request(self):
        self.run_array(3)
        with h5py.File("out.shard-0-of-3.h5", "r+") as file:
            file.attrs["build"] = "older"
        arguments = ["merge", *glob.glob("out.shard-*"), "-o", "out.h5"]
        self.assertIn("out.shard-0-of-3.h5 comes from another build",
                      self.ochre(*arguments, status=2).stderr)
        self.ochre(*arguments, "--mix-builds")
        with h5py.File("out.h5") as file:
            self.assertEqual(list(file["build"][:4] == b"older"), [True, False, False, True])
