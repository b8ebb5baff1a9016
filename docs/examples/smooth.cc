// Smooths a signal. Each non-const operator[] of a QList checks whether the list is shared.
#include <QList>
#include <cstdio>

void smooth(QList<float> &out, QList<float> &in) {
  for (qsizetype i = 1; i + 1 < in.size(); ++i)
    out[i] = 0.25f * in[i - 1] + 0.5f * in[i] + 0.25f * in[i + 1];
}

int main() {
  QList<float> signal(4096, 1.0f);
  signal[2048] = 1000.0f;
  QList<float> next = signal;
  for (int pass = 0; pass < 20000; ++pass) {
    smooth(next, signal);
    signal.swap(next);
  }
  std::printf("%.4f\n", signal.at(2048));
}
