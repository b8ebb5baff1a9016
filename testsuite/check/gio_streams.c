// Files, streams, tasks and properties in Gio.
// { dg-pkg "gio-2.0" }
// { dg-options "-fplugin-arg-rcopt-warn" }
#include <gio/gio.h>

typedef struct {
  GFile *file;
  GObject *target;
} Reader;

goffset bad_file_on_error(const char *path, GError **error) {
  // { dg-warning "rcopt-leak" .+1 }
  GFile *file = g_file_new_for_path(path);
  GFileInfo *info = g_file_query_info(file, "standard::size", 0, NULL, error);
  if (!info)
    return -1;
  goffset size = g_file_info_get_size(info);
  g_object_unref(info);
  g_object_unref(file);
  return size;
}

gboolean good_error_stands_for_null(GFile *file) {
  GError *error = NULL;
  GFileInputStream *stream = g_file_read(file, NULL, &error);
  if (error) {
    g_error_free(error);
    return FALSE;
  }
  GDataInputStream *lines = g_data_input_stream_new(G_INPUT_STREAM(stream));
  g_object_unref(stream);
  g_input_stream_close(G_INPUT_STREAM(stream), NULL, NULL);
  g_object_unref(lines);
  return TRUE;
}

int bad_enumerate(GFileEnumerator *children) {
  int count = 0;
  // { dg-warning "rcopt-leak" .+1 }
  for (GFileInfo *info; (info = g_file_enumerator_next_file(children, NULL, NULL));) {
    if (g_file_info_get_is_hidden(info))
      continue;
    count++;
    g_object_unref(info);
  }
  return count;
}

int good_iterate_lends(GFileEnumerator *children, GError **error) {
  for (int count = 0;; count++) {
    GFileInfo *info;
    if (!g_file_enumerator_iterate(children, &info, NULL, NULL, error))
      return -1;
    if (!info)
      return count;
  }
}

char *bad_name_outlives_info(GFile *file) {
  GFileInfo *info = g_file_query_info(file, "standard::name", 0, NULL, NULL);
  if (!info)
    return NULL;
  const char *name = g_file_info_get_name(info);
  g_object_unref(info);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return g_strdup_printf("<%s>", name);
}

void bad_releases_half(GIOStream *both) {
  // { dg-warning "rcopt-over-release" .+1 }
  g_object_unref(g_io_stream_get_input_stream(both));
}

GFile *bad_temporary_stream(GError **error) {
  GFileIOStream *stream;
  // { dg-warning "rcopt-leak" .+1 }
  return g_file_new_tmp(NULL, &stream, error);
}

GFile *good_temporary_stream(GError **error) {
  GFileIOStream *stream = NULL;
  GFile *file = g_file_new_tmp(NULL, &stream, error);
  if (file)
    g_object_unref(stream);
  return file;
}

GInputStream *bad_stream_takes_its_own(const char *text) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_memory_input_stream_new_from_bytes(g_bytes_new(text, 4));
}

void bad_store_takes_its_own(GListStore *store, GType type) {
  // { dg-warning "rcopt-leak" .+1 }
  g_list_store_append(store, g_object_new(type, NULL));
}

gpointer bad_item_is_new(GListModel *model) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_object_get_data(g_list_model_get_item(model, 0), "tag");
}

void bad_property_is_new(GObject *filter) {
  GInputStream *base = NULL;
  // { dg-warning "rcopt-leak" .+1 }
  g_object_get(filter, "base-stream", &base, NULL);
  g_input_stream_close(base, NULL, NULL);
}

void bad_setter_retains(Reader *reader, const char *path) {
  // { dg-warning "rcopt-leak" .+1 }
  g_set_object(&reader->file, g_file_new_for_path(path));
}

void bad_data_has_destructor(GObject *holder) {
  GCancellable *token = g_cancellable_new();
  g_object_set_data_full(holder, "token", token, g_object_unref);
  // { dg-warning "rcopt-over-release" .+1 }
  g_object_unref(token);
}

GFile *bad_returns_scoped(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  // { dg-warning "rcopt-use-after-release" .+1 }
  return file;
}

int bad_scoped_is_overwritten(const char *path) {
  // { dg-warning "rcopt-leak" .+1 }
  g_autoptr(GFile) file = g_file_new_for_path(path);
  file = g_file_get_parent(file);
  return file != NULL;
}

GFile *good_walks_up(GFile *start) {
  GFile *file = g_object_ref(start), *parent;
  while ((parent = g_file_get_parent(file))) {
    g_object_unref(file);
    file = parent;
  }
  return file;
}

gboolean bad_weak_reference(GWeakRef *weak) {
  // { dg-warning "rcopt-leak" .+1 }
  return g_weak_ref_get(weak) != NULL;
}

void bad_task(GObject *self, GTaskThreadFunc work, GAsyncReadyCallback done) {
  // { dg-warning "rcopt-leak" .+1 }
  GTask *task = g_task_new(self, NULL, done, NULL);
  g_task_run_in_thread(task, work);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(GTask) task = data;
  GError *error = NULL;
  GFileInputStream *stream = g_file_read_finish(G_FILE(source), result, &error);
  if (stream)
    g_task_return_pointer(task, stream, g_object_unref);
  else
    g_task_return_error(task, error);
}

void good_task(GFile *file, GAsyncReadyCallback done) {
  GTask *task = g_task_new(file, NULL, done, NULL);
  g_return_if_fail(G_IS_FILE(file));
  g_file_read_async(file, 0, NULL, on_read, task);
}

void bad_action(GActionMap *map) {
  // { dg-warning "rcopt-leak" .+1 }
  g_action_map_add_action(map, G_ACTION(g_simple_action_new("quit", NULL)));
}

void bad_field_after_release(Reader *reader) {
  g_object_unref(reader->target);
  // { dg-warning "rcopt-use-after-release" .+1 }
  g_object_set_data(reader->target, "closed", NULL);
}

void good_weak_pointer(void) {
  GObject *obj = g_object_new(G_TYPE_OBJECT, NULL), *weak = obj;
  g_object_add_weak_pointer(obj, (gpointer *)&weak);
  g_object_unref(obj);
  if (weak)
    g_object_set_data(weak, "alive", NULL);
}

GList *good_list(GList *list, GObject *obj) {
  return g_list_prepend(list, g_object_ref(obj));
}

void good_holds(GObject *obj) {
  g_object_ref(obj);
}
