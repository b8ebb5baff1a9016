// An annotation in the wrong place is an error at its declaration.
#include <rcopt.h>

RCOPT_COUNT int not_a_field; // { dg-error "'count' belongs on a field" }
struct node {
  RCOPT_RETAIN int count; // { dg-error "'retain' belongs on a function" }
};
RCOPT_CONSUMES(2) void one_parameter(void *);   // { dg-error "from 1 to 1" }
RCOPT_BORROWS("x") void no_number(void *);      // { dg-error "position of a parameter" }
RCOPT_ANNOTATE("retian") void misspelt(void *); // { dg-error "'retian' is unknown" }
RCOPT_ANNOTATE(3) void no_role(void *);         // { dg-error "is unknown" }
