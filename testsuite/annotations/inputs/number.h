#include <rcopt.h>

typedef struct number number;
struct list;

RCOPT_BOX number *number_new(double value);
RCOPT_UNBOX double number_value(const number *box);
RCOPT_RETAIN void number_ref(number *box);
RCOPT_RELEASE void number_unref(number *box);
RCOPT_CONSUMES(1) void number_keep(number *box);
RCOPT_BORROWS(1) void number_print(number *box);
RCOPT_RETURNS_BORROWED number *number_first(struct list *list);
RCOPT_RETURNS_OWNED number *number_parse(const char *text);
