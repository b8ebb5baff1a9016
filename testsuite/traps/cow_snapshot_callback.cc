// A progress callback that is given no handle reaches the string through a global and copies it.
// { dg-do run }
// { dg-pkg "Qt6Core" }
#include <QString>
#include <cstdio>

static QString *current;
static QString preview;

static void quiet(int) {}
static void keep_preview(int done) {
  if (done == 3)
    preview = *current;
}

__attribute__((noipa)) void mask(QString &text, void (*progress)(int)) {
  const int n = text.size();
#ifdef NAIVE
  QChar *p = text.data();
#else
  QString &p = text;
#endif
  for (int i = 0; i < n; ++i) {
    p[i] = QLatin1Char('*');
    progress(i + 1);
  }
}

int main() {
  for (auto progress : {quiet, keep_preview}) {
    QString word = QString::fromLatin1("lighthouse");
    current = &word;
    mask(word, progress);
    current = nullptr;
    std::printf("[%s] [%s]\n", qPrintable(word), qPrintable(preview));
  }
}
