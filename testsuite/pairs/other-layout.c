// A model is off where the program's record is not the one that it describes.
// { dg-final { check-unchanged } }
// { dg-final { scan-remarks "the model jansson/counts is off: 'json_t' has other fields" } }
typedef struct json_t {
  long retains, releases;
} json_t;

json_t *json_incref(json_t *value);
void json_decref(json_t *value);

void touch(json_t *value) {
  json_decref(json_incref(value));
}
