"""Meshes are stored, resumed and merged, and other programs read them."""

import os
import re
import resource
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import xarray as xr

from harness import OCHRE, ProgramTest

SOLIDS = """
experiment = "mesh"
[params]
size = 24
window = [-1.5, 1.5, -1.5, 1.5, -1.5, 1.5]
[sweep]
formula = [
  "torus(0.9, 0.4)", "x^2 + 1", "box(1, 1, 1)", "round(3 * noise(3 * x, 3 * y, 3 * z))", "y"]
"""
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
REPAIRS = ["Total disconnected facets", "Degenerate facets", "Edges fixed", "Facets removed",
           "Facets added", "Facets reversed", "Backwards edges", "Normals fixed"]


def stored_mesh(path, trial):
    with h5py.File(path) as file:
        mesh = file["mesh"]
        return [mesh[part][mesh[part + "_start"][trial]:][:mesh[part + "_count"][trial]]
                for part in ("vertices", "faces")]


def read_obj(path):
    lines = [line.split() for line in Path(path).read_text().splitlines()]
    return [np.array([line[1:] for line in lines if line[0] == "v"], float),
            np.array([line[1:] for line in lines if line[0] == "f"], int) - 1]


def read_ply(path):
    header, body = Path(path).read_bytes().split(b"end_header\n")
    vertices, faces = map(int, re.findall(rb"element \w+ (\d+)", header))
    lists = np.frombuffer(body, [("length", "u1"), ("ids", "<u4", 3)], offset=24 * vertices)
    np.testing.assert_equal(lists["length"], np.full(faces, 3))
    return [np.frombuffer(body, "<f8", 3 * vertices).reshape(-1, 3), lists["ids"]]


class Meshes(ProgramTest):
    def assert_needs_no_repair(self, path):
        report = subprocess.run(["admesh", path], capture_output=True, check=True).stdout.decode()
        for repair in REPAIRS:
            self.assertRegex(report, repair + r" +: +0\s", report)
        return {name: float(re.search(name + r" +: +(\S+)", report)[1])
                for name in ("Number of facets", "Number of parts", "Volume")}

    def test_admesh_finds_nothing_to_repair(self):
        self.study(SOLIDS)
        data = xr.load_dataset("out.h5")
        for trial in 0, 2, 3, 4:
            self.ochre("export", "out.h5", "--trial", str(trial), "-o", "out.stl")
            found, row = self.assert_needs_no_repair("out.stl"), data.sel(trial=trial)
            self.assertEqual(found["Number of facets"], row.triangles)
            self.assertEqual(found["Number of parts"], row.components + row.cavities)
            self.assertAlmostEqual(found["Volume"] / float(row.volume), 1, 3)
        self.assertEqual(list(data.cut_off), [0, 0, 0, 1, 1])

    def test_far_from_the_origin_stl_is_sound_or_refused(self):
        self.study("""
            experiment = "mesh"
            params = { size = 24, formula = "round(3 * noise(3 * x, 3 * y, 3 * z))" }
            sweep.window = [[1e5, 100003, 0, 3, -50003, -5e4], [1e8, 100000003, 0, 3, 0, 3]]""")
        self.ochre("export", "out.h5", "--trial", "0", "-o", "near.stl")
        self.assert_needs_no_repair("near.stl")
        refusal = self.ochre("export", "out.h5", "--trial", "1", "-o", "far.stl", status=2)
        self.assertIn("OBJ or PLY", refusal.stderr)
        self.assertFalse(Path("far.stl").exists())
        self.ochre("export", "out.h5", "--trial", "1", "-o", "far.ply")
        vertices, _ = read_ply("far.ply")
        self.assertEqual(len(np.unique(vertices, axis=0)), len(vertices))

    def test_every_format_has_the_stored_mesh_whether_kept_or_computed_again(self):
        self.study(SOLIDS, "--set", "keep=mesh", output="kept.h5")
        self.study(SOLIDS)
        vertices, faces = mesh = stored_mesh("kept.h5", 3)
        for source in "kept.h5", "out.h5":
            for name in "a.stl", "a.obj", "a.ply":
                self.ochre("export", source, "--where", "components > 1 or genus > 1", "-o", name)
            np.testing.assert_equal(read_obj("a.obj"), mesh)
            np.testing.assert_equal(read_ply("a.ply"), mesh)
            np.testing.assert_equal(np.fromfile("a.stl", FACET, offset=84)["corners"],
                                    vertices[faces].astype("f4"))
        self.ochre("export", "kept.h5", "--trial", "3", "--array", "faces", "-o", "faces.npy")
        np.testing.assert_equal(np.load("faces.npy"), faces)
        empty = self.ochre("export", "kept.h5", "--trial", "1", "-o", "a.stl")
        self.assertIn("empty", empty.stderr)
        self.assertEqual(os.path.getsize("a.stl"), 84)

    def test_xarray_opens_the_file_and_its_mesh(self):
        for options in [], ["--set", "formula=1"]:
            self.study(SOLIDS, "--set", "keep=mesh", "--overwrite", *options)
            self.ochre("verify", "out.h5")
            for engine in "netcdf4", "h5netcdf":
                mesh = xr.load_dataset("out.h5", engine=engine, group="mesh")
                self.assertEqual(mesh.vertices.dims, ("vertex", "coordinate"))
                triangles = xr.load_dataset("out.h5", engine=engine).triangles
                np.testing.assert_equal(mesh.faces_count.values, triangles.values)
                self.assertEqual(mesh.faces.shape, (triangles.sum(), 3))

    def test_meshes_survive_merging_and_resuming_and_are_verified(self):
        config = 'keep = ["mesh"]' + SOLIDS.replace("24", "50")
        self.study(config, "--threads", "1", output="whole.h5")
        for shard in "01":
            self.study(config, "--shard", shard + "/2", output=f"part{shard}.h5")
        self.ochre("merge", *map(str, Path().glob("part*.h5")), "-o", "merged.h5")
        self.assert_same_data("whole.h5", "merged.h5")
        self.study(config.replace(', "y"', ""))
        self.study(config, "--threads", "4")
        self.assert_same_data("whole.h5", "out.h5")
        self.ochre("verify", "out.h5")
        self.ochre("report", "out.h5", "-o", "report.html")

        for part, fault in ("faces", 10**9), ("vertices", np.nan), ("faces_count", 10**9):
            shutil.copy("out.h5", "bad.h5")
            with h5py.File("bad.h5", "r+") as file:
                file["mesh"][part][0] = fault
            self.assertIn("damaged", self.ochre(
                "export", "bad.h5", "--trial", "0", "-o", "a.stl", status=2).stderr)
            self.ochre("verify", "bad.h5", status=2 if part == "faces_count" else 1)

    def test_the_automatic_window_holds_the_solid_in_cubic_cells(self):
        config = """
            experiment = "mesh"
            [params]
            formula = "union(sphere(50, 0, 0, 2), sphere(55, 0, 0, 1))"
            true_volume = "12 * pi"
            true_area = 100"""
        self.study(config)
        row = xr.load_dataset("out.h5").sel(trial=0)
        self.assertEqual((row.components, row.cut_off), (2, 0))
        self.assertAlmostEqual(float(row.stray_share), 1 / 9, 3)
        self.assertLess(row.volume_error, 2e-3)
        self.assertAlmostEqual(float(row.area_error), 1 - np.pi / 5, 2)
        cells = np.diff(row.window_used.values)[::2] / float(row.spacing)
        np.testing.assert_allclose(cells, [128, round(cells[1]), round(cells[2])])
        self.assertLess(cells[1], 80)
        self.assertIn("positive", self.study(config, "--set", "true_area=-1", status=2).stderr)

    def test_a_wrong_request_is_explained(self):
        self.study(SOLIDS, "--set", "keep=mesh")
        self.study('experiment = "field"\nparams.size = 8', output="field.h5")
        for arguments, cause in [
            ("out.h5 -o a.stl", "choose one with --trial"),
            ("out.h5 --trial 0 -o a.png", "as STL, OBJ or PLY"),
            ("out.h5 --trial 0 --array faces -o a.png", "not a field"),
            ("out.h5 --sheet 2 -o a.png", "no field"),
            ("field.h5 -o a.obj", "field has no mesh"),
        ]:
            self.assertIn(cause, self.ochre("export", *arguments.split(), status=2).stderr)

    def test_a_mesh_too_large_for_memory_is_refused_at_once(self):
        refusal = self.study(
            'experiment = "mesh"\nparams = { size = 2048, formula = "noise(9 * x, 9 * y, 9 * z)" }',
            status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31)))
        self.assertIn("use a smaller size", refusal.stderr)

    def test_a_large_mesh_and_its_export_fit_the_estimate(self):
        config = 'experiment = "mesh"\nkeep = "mesh"\nparams = {size = 512, formula = "sphere(1)"}'
        plan = self.study(config, "--dry-run").stdout
        estimate = 1e6 * float(re.search(r"memory +about (\S+) MB", plan)[1])
        # Four times this is the estimate at 1024³.
        self.assertLess(estimate, 5e8)
        for arguments in "run study.toml -o out.h5", "export out.h5 -o out.stl":
            with subprocess.Popen([OCHRE, *arguments.split()], stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as run:
                _, status, usage = os.wait4(run.pid, 0)
            self.assertEqual(status, 0)
            self.assertLess(1024 * usage.ru_maxrss, estimate)
