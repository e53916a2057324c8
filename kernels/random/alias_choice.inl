// The face that a draw picks, given its column and that column's entry. Included once for plain
// words and once for each instruction set, in a namespace that has `Words`, and `if_below` to
// choose by comparing two words whose top bits are equal.
[[gnu::always_inline]] OCHRE_HOST_DEVICE inline Words alias_choice(Words draw, Words column,
                                                                   Words entry, Words mask) {
  return if_below(draw | mask, entry, column, entry & mask);
}
