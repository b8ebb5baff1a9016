// Pairs on GObject and boxes of Jansson, for building with many flags.
#include <glib-object.h>
#include <jansson.h>
#include <stdio.h>

static void report_death(gpointer name, GObject *object) {
  (void)object;
  printf("%s died\n", (const char *)name);
}

__attribute__((noinline)) long count_present(GObject **objects, int n) {
  long present = 0;
  for (int i = 0; i < n; i++) {
    GObject *object = g_object_ref(objects[i]);
    present += object->g_type_instance.g_class != NULL; // Break in count_present.
    g_object_unref(object);
  }
  return present;
}

__attribute__((noinline)) json_t *triangle(int n) {
  json_t *total = json_integer(0);
  for (int i = 0; i < n; i++) {
    json_t *next = json_integer(json_integer_value(total) + i); // Break in triangle.
    json_decref(total);
    total = next;
  }
  return total;
}

int main(int argc, char **argv) {
  (void)argv;
  GObject *objects[] = {g_object_new(G_TYPE_OBJECT, NULL), g_object_new(G_TYPE_OBJECT, NULL)};
  g_object_weak_ref(objects[0], report_death, "first");
  g_object_weak_ref(objects[1], report_death, "second");
  long present = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : present) num_threads(2)
#endif
  for (int i = 0; i < 2; i++) {
    GObject *object = g_object_ref(objects[i]);
    present += count_present(objects, argc + 1);
    g_object_unref(object);
  }
  g_object_unref(objects[1]);
  json_t *total = triangle(argc + 9);
  printf("%ld %d\n", present, (int)json_integer_value(total));
  json_decref(total);
  g_object_unref(objects[0]);
}
