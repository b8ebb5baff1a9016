// An aliasing shared_ptr holds no reference to what it points to, so it covers no pair on that.
// { dg-do run }
// { dg-pkg "glib-2.0" }
#include <memory>
#include <glib.h>
#include <stdio.h>
struct Doc {
  GBytes *data;
};
Doc *current;
__attribute__((noipa)) void reload() noexcept {
  g_bytes_unref(current->data);
  current->data = nullptr;
}
__attribute__((noipa)) void use(std::shared_ptr<GBytes> view) noexcept {
  GBytes *b = g_bytes_ref(view.get());
  reload();
  puts("still in use");
  g_bytes_unref(b);
}
int main() {
  auto doc = std::make_shared<Doc>();
  current = doc.get();
  doc->data = g_bytes_new_with_free_func(
      "abc", 3, [](gpointer) { puts("freed"); }, nullptr);
  use(std::shared_ptr<GBytes>(doc, doc->data));
}
