#include <numbers>

#include "analysis/mesh/measures.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/solid/mesh/forecast.hpp"
#include "kernels/solid/mesh/marching_cubes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::solid {
namespace {

using std::numbers::pi;

constexpr Region cube{{-1, -1, -1}, {1, 1, 1}};

Meshing meshed(const std::string& text, int side, const Region& window = cube) {
  return marching_cubes(formula::compile({text}), {window, {side, side, side}});
}

template <class T>
bool has_repeats(std::vector<T> items) {
  std::sort(items.begin(), items.end());
  return std::adjacent_find(items.begin(), items.end()) != items.end();
}

/// Each corner of a face is an arrow, from the next vertex to the last. A surface is closed,
/// oriented and manifold if the arrows around each vertex make one loop of three or more.
bool has_one_fan_at_each_vertex(const Mesh& mesh) {
  std::vector<std::vector<std::pair<VertexId, VertexId>>> fans(mesh.vertex_count());
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto ids = mesh.face(face);
    for (int i = 0; i < 3; ++i) fans.at(ids[i]).emplace_back(ids[(i + 1) % 3], ids[(i + 2) % 3]);
  }
  return std::ranges::all_of(fans, [](const auto& fan) {
    auto arrow = fan.begin();
    for (std::size_t step = 1; step <= fan.size(); ++step) {
      arrow = std::ranges::find(fan, arrow->second, &std::pair<VertexId, VertexId>::first);
      if (arrow == fan.end() || (arrow == fan.begin()) != (step == fan.size())) return false;
    }
    return fan.size() >= 3;
  });
}

/// What a reader would find wrong once the vertices are rounded to `Real`, if anything.
template <class Real>
std::string fault_of(Mesh mesh) {
  for (double& value : mesh.vertices) {
    value = static_cast<Real>(value);
    if (!std::isfinite(value)) return "a vertex is not finite";
  }
  std::vector<Triple> points;
  points.reserve(mesh.vertex_count());
  for (std::size_t id = 0; id < mesh.vertex_count(); ++id) points.push_back(mesh.vertex(id));
  if (has_repeats(points)) return "two vertices meet";
  if (!has_one_fan_at_each_vertex(mesh)) return "it is not a closed, oriented manifold";
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto [a, b, c] = mesh.face(face);
    if (area_normal(points[a], points[b], points[c]) == Triple{}) return "a triangle is flat";
  }
  return "";
}

bool are_same(const Mesh& a, const Mesh& b) {
  return a.vertices == b.vertices && a.faces == b.faces;
}

}  // namespace

TEST_CASE("each of a cell's 256 cases gives a sound solid, with a piece for each joined group") {
  for (int corners = 1; corners < 256; ++corners) {
    const std::string text =
        "0.5 - floor(" + std::to_string(corners) + " / 2^(x + 2 * y + 4 * z) + 1e-3) % 2";
    const Mesh mesh = meshed(text, 1, {{0, 0, 0}, {1, 1, 1}}).mesh;
    std::array group{0, 1, 2, 3, 4, 5, 6, 7};
    const auto is_inside = [&](int corner) { return (corners >> corner & 1) == 1; };
    for (int step = 0; step < 8 * 24; ++step) {
      const int corner = step % 8;
      const int next = corner ^ 1 << step % 3;
      if (is_inside(corner) && is_inside(next))
        group[corner] = std::min(group[corner], group[next]);
    }
    std::size_t groups = 0;
    for (int corner = 0; corner < 8; ++corner)
      groups += is_inside(corner) && group[corner] == corner;
    CAPTURE(corners);
    REQUIRE_THAT(fault_of<float>(mesh), Catch::Matchers::Equals(""));
    REQUIRE(analysis::measures_of(mesh).pieces == groups);
  }
}

TEST_CASE("random formulas give sound meshes, which skipping does not change") {
  Draws draws(5);
  int solids = 0;
  for (int round = 0; round < 300; ++round) {
    const field::Formula formula = random_formula(draws, 2 + round % 14);
    Divisions cells = array_of<3>([&](int) { return 1 + draw_below(draws, 18); });
    cells[round % 3] += 16;
    // Even rounds put samples on multiples of a quarter, where many formulas are exactly zero.
    Region window{};
    for (int axis = 0; axis < 3; ++axis) {
      const double spacing = round % 2 == 0 ? 0.25 : 0.05 + draws.uniform() / 4;
      window.low[axis] = -spacing * draw_below(draws, cells[axis] + 1);
      window.high[axis] = window.low[axis] + spacing * cells[axis];
    }
    const Mesh mesh = marching_cubes(formula, {window, cells}).mesh;
    CAPTURE(round);
    REQUIRE_THAT(fault_of<float>(mesh), Catch::Matchers::Equals(""));
    REQUIRE(are_same(mesh, marching_cubes(formula, {window, cells}, {.prunes = false}).mesh));
    const double volume = analysis::measures_of(mesh).volume;
    REQUIRE((volume >= 0 && volume < window.volume() * (1 + 1e-12)));
    solids += volume > 0 && volume < 0.99 * window.volume();
  }
  CHECK(solids > 100);
}

TEST_CASE("zeros, infinities and NaN leave a mesh sound, also far from the origin") {
  const std::string noise = "n = value_noise(7.3 * x, 7.3 * y, 7.3 * z); ";
  const std::string text = GENERATE("round(2 * n)", "-abs(round(2 * n))", "1 / round(2 * n)",
                                    "sqrt(n + 0.3) - 0.6", "n^9");
  const double far = GENERATE(0, -3e4, 2e5, 1e8);
  CAPTURE(text, far);
  const Mesh mesh = meshed(noise + text, 17, {{far, far, 0}, {far + 2, far + 2, 2}}).mesh;
  CHECK(mesh.face_count() > 5000);
  CHECK_THAT(far < 1e6 ? fault_of<float>(mesh) : fault_of<double>(mesh),
             Catch::Matchers::Equals(""));
}

TEST_CASE("volumes, areas and genus match closed forms") {
  // Cells cut off sharp edges, which costs area in proportion to their side.
  const auto [text, volume, area, genus, area_tolerance] =
      GENERATE(table<std::string, double, double, std::size_t, double>({
          {"sphere(1)", 4 * pi / 3, 4 * pi, 0, 1e-3},
          {"torus(0.7, 0.3)", 2 * pi * pi * 0.7 * 0.09, 4 * pi * pi * 0.7 * 0.3, 1, 1e-3},
          {"shell(sphere(0.75), 0.5)", 4 * pi / 3 * (1 - 0.125), 5 * pi, 0, 1e-3},
          {"x^2 + y^2 < 1 and y^2 + z^2 < 1", 16.0 / 3, 16, 0, 0.02},
          {"difference(box(1, 1, 1), cylinder(0.5))", 8 - pi / 2, 24 + 1.5 * pi, 1, 0.02},
      }));
  CAPTURE(text);
  const auto [mesh, is_cut_off] = meshed(text, 128, {{-1.1, -1.1, -1.1}, {1.1, 1.1, 1.1}});
  const analysis::MeshMeasures found = analysis::measures_of(mesh);
  CHECK_THAT(found.volume, WithinRel(volume, 2e-3));
  CHECK_THAT(found.area, WithinRel(area, area_tolerance));
  CHECK(found.genus == genus);
  CHECK(found.pieces == 1);
  CHECK(!is_cut_off);
}

TEST_CASE("caps are flush with the window") {
  const Region window{{0, 0, 0}, {1, 2, 3}};
  for (const int side : {1, 15, 16, 47}) {
    const auto [mesh, is_cut_off] = meshed("-1", side, window);
    CHECK(is_cut_off);
    CHECK_THAT(analysis::measures_of(mesh).volume, WithinRel(6, 1e-12));
    CHECK_THAT(analysis::measures_of(mesh).area, WithinRel(22, 1e-12));
  }
  const Mesh corner = meshed("x + y + z < 0.93", 20, window).mesh;
  CHECK_THAT(analysis::measures_of(corner).volume, WithinRel(0.93 * 0.93 * 0.93 / 6, 1e-6));
  // A frame of twelve bars has five handles.
  CHECK(analysis::measures_of(meshed("-sphere(1.2)", 32).mesh).genus == 5);
}

TEST_CASE("a cavity counts against its own piece, and an island in it is another") {
  // The hollow ball has the largest outside, but the solid one beside it has the most volume.
  const analysis::MeshMeasures found = analysis::measures_of(
      meshed("hollow = difference(sphere(0.9), sphere(0.8))\n"
             "island = difference(sphere(0.6), union(sphere(-0.25, 0, 0, 0.2), sphere(0.25, 0, 0, "
             "0.2)))\n"
             "union(hollow, island, sphere(1.8, 0, 0, 0.7))",
             160, {{-1, -1, -1}, {2.6, 1, 1}})
          .mesh);
  CHECK(found.pieces == 3);
  CHECK(found.cavities == 3);
  CHECK(found.genus == 0);
  CHECK_THAT(found.largest_piece, WithinRel(4 * pi / 3 * 0.343, 2e-3));

  // Here each piece has a cavity whose line runs into another.
  const analysis::MeshMeasures pair = analysis::measures_of(
      meshed("holed = difference(sphere(0.9), mirror(sphere(0.4, 0, 0, 0.3)))\n"
             "union(holed, move(scale(holed, 0.5), 1.5, 0))",
             160, {{-1, -1, -1}, {2.2, 1, 1}})
          .mesh);
  CHECK(pair.cavities == 4);
  CHECK_THAT(pair.largest_piece, WithinRel(4 * pi / 3 * (0.729 - 2 * 0.027), 2e-3));
}

TEST_CASE("a mesh with a hole is not measured") {
  Mesh mesh = meshed("sphere(0.5)", 8).mesh;
  mesh.faces.resize(mesh.faces.size() - 3);
  CHECK_THROWS_WITH(analysis::measures_of(mesh), mentions("not closed"));
}

TEST_CASE("a mesh is the same on every instruction set") {
  const std::string text = "sphere(0.8) + fbm(3 * x, 3 * y, 3 * z)";
  const Mesh best = meshed(text, 40).mesh;
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    CHECK(active_instruction_set() == name);
    CHECK(are_same(meshed(text, 40).mesh, best));
  }
  use_instruction_set(instruction_sets().front());
}

TEST_CASE("a mesh's size is foreseen, and one that outgrows its room is refused") {
  const Lattice lattice(cube, {130, 120, 140});
  for (const char* text : {"sphere(0.9)", "noise(5 * x, 5 * y, 5 * z)", "y"}) {
    const field::Formula formula = formula::compile({text});
    const auto vertices = double(marching_cubes(formula, lattice).mesh.vertex_count());
    CHECK_THAT(likely_vertices(formula, lattice) / vertices, WithinAbs(1.2, 0.2));
    CHECK_THROWS_WITH(marching_cubes(formula, lattice, {.most_bytes = 40 * vertices}),
                      mentions("use a smaller size"));
  }
}

TEST_CASE("a cubic lattice covers its region with the cells that it needs") {
  const Lattice lattice = Lattice::cubic({{0, 0, 0}, {4, 0.9, 0.01}}, {16, 16, 16});
  CHECK(lattice.cells() == Divisions{16, 4, 1});
  for (int axis = 0; axis < 3; ++axis) CHECK_THAT(lattice.spacing(axis), WithinRel(0.25, 1e-12));
  CHECK_THAT(lattice.window().low[1], WithinRel(-0.05, 1e-12));
  CHECK_THROWS_WITH(Lattice({{1e13, 0, 0}, {1e13 + 1, 1, 1}}, {8, 8, 8}), mentions("64-bit"));
}

}  // namespace ochre::solid
