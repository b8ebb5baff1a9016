// A toggle reference makes a retain run a callback, which must find every other count exact.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>

static GObject *outer;

static void toggled(gpointer data, GObject *object, gboolean is_last) {
  printf("last %d, outer %u\n", is_last, outer->ref_count);
}

__attribute__((noinline)) static GType nested(GObject **objects, int count) {
  GType sum = 0;
  for (int i = 0; i < count; i++) {
    // { dg-optimized "removed a retain/release pair" .+1 }
    g_autoptr(GObject) first = g_object_ref(outer);
    // { dg-optimized "removed a retain/release pair" .+1 }
    g_autoptr(GObject) second = objects[i] ? g_object_ref(objects[i]) : NULL;
    sum += G_OBJECT_TYPE(first) + (second ? G_OBJECT_TYPE(second) : 0);
  }
  return sum;
}

__attribute__((noinline)) static void retain_that_stays(GObject *object, GObject **out) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  g_autoptr(GObject) first = g_object_ref(outer);
  *out = g_object_ref(object);
}

__attribute__((noinline)) static GType has_own_pair(GObject *object, int depth) {
  g_autoptr(GObject) held = g_object_ref(object);
  return depth ? has_own_pair(object, depth - 1) + 1 : G_OBJECT_TYPE(held);
}

__attribute__((noinline)) static GType callee_may_notify(GObject *object) {
  g_autoptr(GObject) first = g_object_ref(outer);
  return has_own_pair(object, 2) + G_OBJECT_TYPE(first);
}

int main(void) {
  outer = g_object_new(G_TYPE_OBJECT, NULL);
  GObject *plain = g_object_new(G_TYPE_OBJECT, NULL), *wrapped = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_add_toggle_ref(wrapped, toggled, NULL);
  g_object_unref(wrapped);
  GObject *objects[] = {plain, wrapped, NULL, plain}, *kept;
  printf("%d\n", (int)nested(objects, 4));
  for (int i = 0; i < 2; i++) {
    retain_that_stays(objects[i], &kept);
    g_object_unref(kept);
    printf("%d\n", (int)callee_may_notify(objects[i]));
  }
  printf("%u %u %u\n", outer->ref_count, plain->ref_count, wrapped->ref_count);
  return 0;
}
