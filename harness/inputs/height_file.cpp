#include "harness/inputs/height_file.hpp"

#include <cmath>
#include <map>
#include <span>

#include "harness/experiment/errors.hpp"
#include "harness/experiment/file_reference.hpp"
#include "harness/inputs/readers.hpp"
#include "harness/inputs/samples.hpp"
#include "harness/store/checksum.hpp"

namespace ochre {
namespace {

using namespace inputs;

constexpr std::size_t most_file_bytes = std::size_t{8} << 30;
constexpr const char* description =
    "a .png, .npy, .csv, .tsv, .txt, .h5, .hdf5 or .nc file, as FILE, FILE#COLUMN, FILE#DATASET or "
    "FILE#DATASET[INDEX]; or none";

const std::map<std::string, Reader*>& readers() {
  static const std::map<std::string, Reader*> by_extension{
      {".png", read_png}, {".npy", read_npy}, {".csv", read_csv},   {".tsv", read_csv},
      {".txt", read_csv}, {".h5", read_hdf5}, {".hdf5", read_hdf5}, {".nc", read_hdf5}};
  return by_extension;
}

std::optional<FileReference> reference_in(const Value& value) {
  std::vector<std::string> extensions;
  for (const auto& [extension, reader] : readers()) extensions.push_back(extension);
  return file_reference(value, extensions);
}

Raster<double> read_heights(const FileReference& reference, std::string_view bytes) {
  if (bytes.empty()) throw InputError("it is empty");
  Raster<double> heights =
      readers().at(reference.extension)(bytes, parse_part(reference.part.value_or("")));
  for (std::size_t i = 0; i < heights.values.size(); ++i) {
    if (!std::isfinite(heights.values[i]))
      refuse_sample(heights.size, i, std::isnan(heights.values[i]) ? "NaN" : "infinite");
  }
  if (heights.size.columns == 1) std::swap(heights.size.columns, heights.size.rows);
  return heights;
}

/// The digest is of the heights, not the file: results depend on nothing else in it.
Opaque shared(Raster<double> heights) {
  const auto samples = std::as_bytes(std::span(heights.values));
  Checksum digest;
  digest.add(std::as_bytes(std::span(&heights.size, 1)));
  digest.add(samples);
  return {std::make_shared<const Raster<double>>(std::move(heights)), digest.value(),
          samples.size()};
}

Value canonical(const Value& value) {
  if (value == Value("") || value == Value("none")) return "none";
  if (!reference_in(value)) reject(value, description);
  return value;
}

std::vector<Loaded> load(const Value& value, const ReadFile& read_file, bool /*is_swept*/) {
  const std::optional<FileReference> reference = reference_in(value);
  if (!reference) return {};
  const std::string& bytes = read_file(reference->path);
  try {
    return {{value, shared(read_heights(*reference, bytes))}};
  } catch (const InputError& error) {
    throw InputError(to_text(value) + ": " + error.what());
  }
}

HeightFile decode(const Value& value) {
  if (!value.is<Opaque>()) return nullptr;
  return std::static_pointer_cast<const Raster<double>>(value.as<Opaque>().object);
}

}  // namespace

Kind<HeightFile> height_file() {
  return {{description, canonical, false, load, most_file_bytes}, decode};
}

}  // namespace ochre
