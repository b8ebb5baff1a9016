// A harmless call may return a view that keeps pointing to the copy.
// { dg-do run }
// { dg-pkg "Qt5Core" }
// { dg-options "-fPIC -DQT_NO_DEBUG" }
#include <QtCore/qstring.h>
#include <stdio.h>
struct Node {
  QString name, other;
};
__attribute__((noipa)) void rename(Node *n) {
  n->name = QString::fromLatin1("XXXXXXXX");
}
__attribute__((noipa)) int show(Node *n) {
  int k;
  {
    QString t = n->other;
    k = t.size();
  } // some gain, so that the function is committed
  QString copy = n->name;
  QStringRef r = copy.midRef(1, 3);
  rename(n);
  printf("%c\n", r.at(0).toLatin1());
  return k;
}
int main() {
  Node n{QString::fromLatin1("abcdef"), QString::fromLatin1("o")};
  show(&n);
}
