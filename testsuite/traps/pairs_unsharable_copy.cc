// Retaining an unsharable Qt 5 vector fails, so the copy is deep and runs the elements' copy
// constructors.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QVector>
#include <cstdio>

static int copies;

struct Sample {
  int value = 3;
  Sample() = default;
  Sample(const Sample &other) : value(other.value) { ++copies; }
};

__attribute__((noinline)) static int first(const QVector<Sample> &samples) {
#ifdef NAIVE
  const QVector<Sample> &view = samples;
#else
  const QVector<Sample> view = samples;
#endif
  return view.at(0).value;
}

int main() {
  QVector<Sample> samples(4);
  samples.setSharable(false);
  const int value = first(samples);
  std::printf("%d after %d copies\n", value, copies);
}
