#include <glib.h>

typedef GVariant *Ref;

#define IS_DOUBLE(value) g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE)
#define IS_INT(value) g_variant_is_of_type(value, G_VARIANT_TYPE_INT32)
#define failed() note(-1)
#define RETAINED g_variant_ref
#define RELEASE g_variant_unref
#include "manual.h"
