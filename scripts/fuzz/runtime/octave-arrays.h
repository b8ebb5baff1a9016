#include "driver.h"

#include <octave/octave-config.h>

#include <octave/dColVector.h>
#include <octave/dMatrix.h>
#include <vector>

template <class Ref> using grid = std::vector<Ref>;

template <class Ref> auto element(unsigned long value) {
  return typename Ref::element_type(value & 0xffff);
}

template <class Ref> Ref &at(grid<Ref> &all, int i) {
  return all[i];
}

template <class T> T &at(Array<T> &array, int i) {
  return array(i);
}

template <class Ref> unsigned long number_in(Ref &array, int i) {
  return array(i);
}

template <class T> int length(const Array<T> &array) {
  return array.numel();
}

template <class T> long count(const Array<T> &array) {
  return const_cast<Array<T> &>(array).is_shared();
}

template <class T> bool shares(const Array<T> &first, const Array<T> &second) {
  return first.data() == second.data();
}

#include "containers.h"
