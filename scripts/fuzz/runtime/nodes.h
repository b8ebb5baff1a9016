// For the families of linked objects. Each first defines `struct node` and COUNT.
#pragma once
#include "manual.h"

#define NODE(reference) ((struct node *)(reference))

static inline Ref next_of(Ref object) {
  return object ? NODE(object)->next : NULL;
}

static inline unsigned long value_of(Ref object) {
  return object ? NODE(object)->value : 0;
}

static inline unsigned long count_of(Ref object) {
  return object ? COUNT(object) : 0;
}

__attribute__((pure)) unsigned long pure_count(Ref object);
