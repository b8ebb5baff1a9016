// A const virtual call does nothing in the base class but copies the member in an override.
// { dg-do run }
// { dg-pkg "Qt5Core" }
#include <QByteArray>
#include <cstdio>

struct Shifter {
  QByteArray bytes;
  virtual ~Shifter() = default;
  virtual void stepped(int) const {}

  __attribute__((noipa)) void shift(int by) {
    const int n = bytes.size();
#ifdef NAIVE
    char *p = bytes.data();
#else
    QByteArray &p = bytes;
#endif
    for (int i = 0; i < n; ++i) {
      p[i] = char(bytes.at(i) + by);
      stepped(i);
    }
  }
};

struct TracingShifter : Shifter {
  mutable QByteArray halfway;
  void stepped(int i) const override {
    if (i == bytes.size() / 2)
      halfway = bytes;
  }
};

int main() {
  Shifter plain;
  TracingShifter traced;
  plain.bytes = traced.bytes = "abcdefgh";
  plain.shift(1);
  traced.shift(2);
  std::printf("%s %s %s\n", plain.bytes.constData(), traced.bytes.constData(),
              traced.halfway.constData());
}
