"""What a released ochre wrote opens whole in this one. The stored file is never to be remade."""

import csv
import io
import shutil
from pathlib import Path

import h5py
import numpy as np

from harness import SOURCE, ProgramTest

ANSWER = "With size = 32: [2.0, 1.0, 1.0] needs 2.1 (1.7 to 2.5) times the iterations of uniform."


class Released(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE / "tests/program/released/gasket-0.1.0.h5", "old.h5")

    def exported(self, *arguments):
        text = self.ochre("export", "old.h5", *arguments, "-o", "-").stdout
        return list(csv.DictReader(io.StringIO(text)))

    def test_show_gives_the_table_the_summary_and_the_provenance(self):
        shown = self.ochre("show", "old.h5").stdout
        self.assertRegex(shown, r"uniform +32 +6 +0 +709 +615 +759 +714\.9 ")
        self.assertRegex(shown, r"probabilities = uniform +3 +1\.645 +1\.153 +2\.136 ")
        self.assertRegex(shown, r"ochre_version +0\.1\.0\n")
        self.assertIn("replicates = 6", self.ochre("show", "old.h5", "--config").stdout)

    def test_compare_gives_the_answer(self):
        done = self.ochre("compare", "old.h5", "--by", "probabilities", "--metric", "iterations")
        self.assertIn(ANSWER, done.stdout)

    def test_export_gives_the_trials_and_the_summary(self):
        trials = self.exported()
        self.assertEqual([row["iterations"] for row in trials[:2]], ["59", "75"])
        self.assertEqual([int(row["reference_pixels"]) for row in trials],
                         2 * (6 * [27] + 6 * [81] + 6 * [243]))
        self.assertEqual([row["exponent"] for row in self.exported("--summary")],
                         ["1.6448663636122909", "1.6835462589658936"])

    def test_export_gives_series_fields_and_systems(self):
        weights = self.exported("--array", "weights")
        self.assertEqual([row["weights"] for row in weights[-3:]], ["0.5", "0.25", "0.25"])
        self.ochre("export", "old.h5", "--array", "hits", "--trial", "0", "-o", "hits.npy")
        hits = np.load("hits.npy")
        self.assertEqual((hits.shape, hits.sum(), np.count_nonzero(hits)), ((8, 8), 59, 26))
        self.ochre("export", "old.h5", "-o", "old.ifs")
        self.assertIn("0.5 0 0 0.5 0.5 0 0.25", Path("old.ifs").read_text())

    def test_report_gives_the_answer_and_pictures(self):
        self.ochre("report", "old.h5", "-o", "old.html")
        page = Path("old.html").read_text()
        for expected in ["needs 2.1 (1.7 to 2.5) times", "1.645", "data:image/png",
                         "data:image/svg"]:
            self.assertIn(expected, page)


class Identities(ProgramTest):
    def test_only_trials_with_the_spectrum_differ_from_those_of_0_1_0(self):
        self.study("""
            experiment = "ifs-hits"
            params = { system = "gasket", size = 64, iterations = 1000 }
            sweep = { estimators = ["dimensions", "spectrum"] }""")
        released = [-2391554009546306552, 4971048920172537110]
        with h5py.File("out.h5") as file:
            self.assertEqual(list(file["identity"][:] == released), [True, False])
