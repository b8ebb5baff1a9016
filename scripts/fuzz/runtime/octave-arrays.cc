#include "octave-arrays.h"

template <class Ref> Ref filled(Ref container, unsigned long choice);

// Some are slices, which begin in the middle of their block.
template <class Ref> Ref unusual(unsigned long choice) {
  const Array<typename Ref::element_type> whole(dim_vector(6, 1), 9);
  return choice % 4 ? filled(Ref(whole), choice) : Ref(whole.linear_slice(1, 5));
}

#include "containers-support.h"

template struct world<Array<double>>;
template struct world<Array<int>>;
template struct world<Matrix>;
template struct world<ColumnVector>;
