/* SPDX-License-Identifier: MIT */
/* Turns rcopt's ownership warnings off for a statement or a function. Neither macro changes the
   code, and both work with any compiler. */
#ifndef RCOPT_WARN_H
#define RCOPT_WARN_H

/* Silences the warnings that point into its argument, an expression or statements:
     cache = RCOPT_UNCHECKED(PyDict_New()); */
#define RCOPT_UNCHECKED(...) __VA_ARGS__

/* Silences every warning in the function that it stands before:
     RCOPT_UNCHECKED_FUNCTION static void adopt(GObject *child) { ... } */
#if defined(__has_attribute)
#if __has_attribute(rcopt_unchecked)
#define RCOPT_UNCHECKED_FUNCTION __attribute__((rcopt_unchecked))
#endif
#endif
#ifndef RCOPT_UNCHECKED_FUNCTION
#define RCOPT_UNCHECKED_FUNCTION
#endif

#endif
