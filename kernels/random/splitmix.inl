// SplitMix64's mixing function. Included once for plain words and once for each instruction set, in
// a namespace that has `Words`, `word()` to make one from a constant, and `ShiftRight<bits>()`.
//
// Its last step, z ^ (z >> 31), is left out: that does not reach the 31 high bits, which decide
// choices.
[[gnu::always_inline]] OCHRE_HOST_DEVICE inline Words splitmix(Words z) {
  z = (z ^ ShiftRight<30>(z)) * word(0xbf58476d1ce4e5b9);
  return (z ^ ShiftRight<27>(z)) * word(0x94d049bb133111eb);
}
