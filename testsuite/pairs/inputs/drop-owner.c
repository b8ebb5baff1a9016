#include <jansson.h>

void drop_owner(json_t *value) {
  json_decref(value);
}
