/* SPDX-License-Identifier: MIT */
/* Annotations that describe your own counted and copy-on-write types to rcopt. Write each before
   the declaration of a function or a field. They are promises, which rcopt does not check.

   They vanish without the plugin, under other compilers, and with RCOPT_NO_ANNOTATIONS defined.
   A project may keep its own copy of this file and rcopt-warn.h. */
#ifndef RCOPT_H
#define RCOPT_H

#include "rcopt-warn.h"

#if defined(__has_attribute) && !defined(RCOPT_NO_ANNOTATIONS)
#if __has_attribute(rcopt)
#define RCOPT_ANNOTATE(...) __attribute__((rcopt(__VA_ARGS__)))
#endif
#endif
#ifndef RCOPT_ANNOTATE
#define RCOPT_ANNOTATE(...)
#endif

/* Reference counts. A retain or a release takes one pointer, which may be `this`. */

/* Adds one to the count, and does nothing else. */
#define RCOPT_RETAIN RCOPT_ANNOTATE("retain")
/* Subtracts one, and does nothing else unless that was the last reference. */
#define RCOPT_RELEASE RCOPT_ANNOTATE("release")
/* The count. A new object may have no references yet. */
#define RCOPT_COUNT RCOPT_ANNOTATE("count")
/* The count, if it is never zero in a live object. This saves a test at run time. */
#define RCOPT_NONZERO_COUNT RCOPT_ANNOTATE("nonzero-count")
/* A smart pointer's pointer: it holds a reference unless it is null, and no member of its class
   keeps the smart pointer's own address. */
#define RCOPT_HANDLE RCOPT_ANNOTATE("handle")
/* Releases nothing, reads no count, does not synchronise and never calls back. */
#define RCOPT_HARMLESS RCOPT_ANNOTATE("harmless")

/* Copy-on-write containers, whose count is 1 when there is one owner. */

/* Tests whether the buffer is shared, by the first atomic load in its body. */
#define RCOPT_UNIQUENESS_CHECK RCOPT_ANNOTATE("uniqueness-check")
/* The buffer's count, if it is not atomic. It needs no RCOPT_UNIQUENESS_CHECK. */
#define RCOPT_COW_COUNT RCOPT_ANNOTATE("cow-count")
/* A field of the container itself. Storing an element never changes it. */
#define RCOPT_COW_HANDLE RCOPT_ANNOTATE("cow-handle")
/* A field of the shared buffer, such as its size. Storing an element never changes it. */
#define RCOPT_COW_HEADER RCOPT_ANNOTATE("cow-header")
/* The pointer to the elements, or the array of them. */
#define RCOPT_COW_ELEMENTS RCOPT_ANNOTATE("cow-elements")

/* Boxes: counted objects that hold one number. Their type also needs a retain and a release. */

/* Returns a new box with one reference that holds its argument, or aborts. It does nothing else. */
#define RCOPT_BOX RCOPT_ANNOTATE("box")
/* Returns the number in a box whose RCOPT_BOX function takes this function's result type. */
#define RCOPT_UNBOX RCOPT_ANNOTATE("unbox")

/* Ownership, for the warnings. Parameters count from 1, and `this` is the first. */

#define RCOPT_CONSUMES(position) RCOPT_ANNOTATE("consumes", position)
#define RCOPT_BORROWS(position) RCOPT_ANNOTATE("borrows", position)
#define RCOPT_RETURNS_OWNED RCOPT_ANNOTATE("returns-owned")
#define RCOPT_RETURNS_BORROWED RCOPT_ANNOTATE("returns-borrowed")

#endif
