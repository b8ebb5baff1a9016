// g_set_object writes the cursor through a cast pointer, so every later read of the cursor must see
// that store.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
#include <glib-object.h>
#include <stdio.h>

typedef struct Folder {
  GObject base;
  struct Folder *parent;
  int quota;
} Folder;
typedef struct {
  GObjectClass base;
} FolderClass;
G_DEFINE_TYPE(Folder, folder, G_TYPE_OBJECT)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, g_object_unref)
static void folder_init(Folder *self) {}
static void folder_class_init(FolderClass *klass) {}

static int inherited_quota(Folder *start) {
  g_autoptr(Folder) folder = g_object_ref(start);
  for (int depth = 0; folder != NULL && depth < 8; depth++) {
    if (folder->quota)
      return folder->quota;
#ifdef NAIVE
    g_set_object(&folder, start->parent);
#else
    g_set_object(&folder, folder->parent);
#endif
  }
  return -1;
}

__attribute__((noinline)) static int pinned_quota(Folder *folder) {
  g_object_ref(folder);
  int quota = inherited_quota(folder);
  g_object_unref(folder);
  return quota;
}

int main(void) {
  Folder *chain[4];
  for (int i = 0; i < 4; i++) {
    chain[i] = g_object_new(folder_get_type(), NULL);
    chain[i]->parent = i ? chain[i - 1] : NULL;
  }
  chain[0]->quota = 500;
  for (int i = 0; i < 4; i++)
    printf("%d\n", pinned_quota(chain[i]));
  for (int i = 0; i < 4; i++)
    g_object_unref(chain[i]);
  return 0;
}
