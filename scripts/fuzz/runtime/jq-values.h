#include <jv.h>

typedef jv Ref;

#define IS_NUMBER(value) (jv_get_kind(value) == JV_KIND_NUMBER)
#define IS_ARRAY(value) (jv_get_kind(value) == JV_KIND_ARRAY)
#define RETAINED jv_copy
#define RELEASE jv_free
#include "manual.h"
