// One function with other parameters turns the whole model off.
// { dg-final { check-unchanged } }
// { dg-final { scan-remarks "the model jansson/counts is off: 'json_array_size' has other parameters" } }
typedef struct json_t json_t;

json_t *json_incref(json_t *value);
void json_decref(json_t *value);
int json_array_size(int kind, int depth);

int touch(json_t *value) {
  json_decref(json_incref(value));
  return json_array_size(1, 2);
}
