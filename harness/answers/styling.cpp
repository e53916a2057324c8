#include "harness/answers/styling.hpp"

#include "harness/config/style.hpp"

namespace ochre {

analysis::Style Styling::of(const ArrayInfo& field) const {
  analysis::Style style = restyled(restyled(field.style, picture), options);
  require_all_used(options, style);
  return style;
}

analysis::Style Styling::of_thumbnail(const ArrayInfo& field) const {
  analysis::Style style = of(field);
  const bool is_chosen = picture.find("tone") != nullptr || options.find("tone") != nullptr;
  if (style.tone == analysis::Tone::height && !is_chosen && style.colors.empty() && !style.range)
    style.tone = analysis::Tone::relief;
  return style;
}

Styling trial_styling(const ResultFile& file) {
  const Node config =
      parse_document(file.header().text("config"), "the config in " + file.path().string());
  const Node* picture = config.find("picture");
  return picture == nullptr ? Styling{} : Styling{*picture};
}

}  // namespace ochre
