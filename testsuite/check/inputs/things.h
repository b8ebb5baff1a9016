// A small in-house runtime, which things.toml describes.
#ifdef __cplusplus
extern "C" {
#endif
typedef struct thing {
  int count;
  int size;
} thing;
thing *thing_new(void);
thing *thing_first(thing *list);
void thing_ref(thing *it);
void thing_unref(thing *it);
int thing_size(thing *it);
#ifdef __cplusplus
}
#endif
