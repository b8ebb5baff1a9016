#include <jansson.h>

typedef json_t *Ref;

#define failed() note(-1)
#define RETAINED json_incref
#define RELEASE json_decref
#include "manual.h"
