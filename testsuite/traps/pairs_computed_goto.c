// Retain and release sit next to each other in the text, but a computed goto runs other code
// between them.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>

enum { PIN, UNPIN, DROP, TICK, HALT };

static void gone(gpointer name) {
  printf("%s finalized\n", (char *)name);
}

__attribute__((noipa)) static void run(GObject *obj, const unsigned char *pc) {
  static void *const ops[] = {&&pin, &&unpin, &&drop, &&tick, &&halt};
  goto *ops[*pc++];
pin:
#ifdef NAIVE
  goto *ops[*pc++];
unpin:
#else
  g_object_ref(obj);
  goto *ops[*pc++];
unpin:
  g_object_unref(obj);
#endif
  goto *ops[*pc++];
drop:
  g_object_unref(obj);
  goto *ops[*pc++];
tick:
  puts("tick");
  goto *ops[*pc++];
halt:
  puts("halt");
}

int main(void) {
  static const unsigned char programs[][7] = {{PIN, UNPIN, TICK, DROP, HALT},
                                              {PIN, DROP, TICK, TICK, UNPIN, HALT}};
  for (int i = 0; i < 2; i++) {
    GObject *obj = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data_full(obj, "name", i ? "second" : "first", gone);
    run(obj, programs[i]);
  }
  return 0;
}
