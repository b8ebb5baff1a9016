// SPDX-License-Identifier: GPL-3.0-or-later
// The typed expressions in which models state guards and values.
//
//   load<uptr>(p + 2 * ptrsize) & 1 != 0
//   !add_overflows(a, b) && fits<i32>(a + b)
//   value ? &_Py_TrueStruct : &_Py_FalseStruct
//
// Types:      bool, i8 to i64, u8 to u64, long, ulong, iptr, uptr, f32, f64, ptr
// Constants:  12, 0x1f, 1.5, 'd', "text", true, false, null, ptrsize, big_endian, &symbol
// Functions:  TYPE(x), load<TYPE>(p), fits<TYPE>(x), bits<TYPE>(x), abs(x), is_nan(x),
//             is_finite(x), add_overflows(a, b), sub_overflows(a, b), mul_overflows(a, b)
// Operators, loosest first:  ?:  ||  &&  comparisons  |  ^  &  << >>  + -  * / %  unary - ! ~
//
// Nothing converts implicitly, except that a number takes the type that its place needs. Integers
// wrap. Every operand is evaluated, also those of `&&`, `||` and `?:`, so a condition that protects
// another is a separate item of a list.
#pragma once

#include "model/document.h"

namespace rcopt::model {

enum class scalar {
  boolean,
  i8,
  i16,
  i32,
  i64,
  c_long,
  iptr,
  u8,
  u16,
  u32,
  u64,
  c_ulong,
  uptr,
  f32,
  f64,
  ptr,
  // A whole number that has yet to meet a type. No finished expression has this type.
  number,
};

std::optional<scalar> scalar_named(std::string_view name);
const std::string &name_of(scalar type);
// The type that the string ENTRY names.
scalar read_scalar(const value &entry);
bool is_integer(scalar type);
bool is_floating(scalar type);

struct expression {
  enum class form {
    // `text` holds the digits or the characters.
    constant,
    string,
    pointer_size,
    big_endian,
    // `text` holds the name.
    variable,
    symbol,
    // `code` applied to the operands.
    operation,
    // Whether `code` overflows on the operands.
    overflow_test,
    conversion,
    // The same bits as another type.
    bit_cast,
    load,
    // Whether the operand survives conversion to the type `tested`.
    range_test,
    nan_test,
    finite_test,
  };

  form shape;
  scalar type;
  std::vector<expression> operands = {};
  tree_code code = ERROR_MARK;
  std::string text = {};
  scalar tested = scalar::number;
};

// The variables that an expression may use.
using scope = std::map<std::string, scalar>;

// Parses and checks the string ENTRY. Without WANTED, any type will do.
expression read_expression(const value &entry, const scope &variables,
                           std::optional<scalar> wanted = std::nullopt);

// The same for TEXT, which stands at ENTRY, for instance as its key.
expression read_expression(const std::string &text, const value &entry, const scope &variables,
                           std::optional<scalar> wanted = std::nullopt);

} // namespace rcopt::model
