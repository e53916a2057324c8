// Which style a field is drawn in: its declared one, as the user's tables of keys change it.
#pragma once

#include "harness/config/document.hpp"
#include "harness/experiment/declarations.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

struct Styling {
  /// The config's [picture].
  Node picture{"", {}, Node::Form::table};
  /// From the command line, which ranks highest. Its keys must all be of use.
  Node options{"", {}, Node::Form::table};

  /// Throws InputError.
  analysis::Style of(const ArrayInfo& field) const;
  /// The same, except that plain heights are easier to read in relief.
  analysis::Style of_thumbnail(const ArrayInfo& field) const;
};

/// For the trials' fields. The summary's are other quantities, and keep their declared styles.
Styling trial_styling(const ResultFile& file);

}  // namespace ochre
