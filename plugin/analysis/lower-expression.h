// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the expressions of models into GIMPLE.
#pragma once

#include "model/expression.h"

namespace rcopt {

// A GIMPLE value for each variable. It is converted to the variable's type where that differs.
using bindings = std::map<std::string, tree>;

tree type_of(model::scalar type);

// Appends straight-line code for SOURCE to CODE and returns its value, which is a constant where
// the operands decide it. Loads alias everything.
tree lower_expression(const model::expression &source, const bindings &variables, gimple_seq *code);

// The memory that the `load` expression PLACE reads, so that it can be written.
tree lower_place(const model::expression &place, const bindings &variables, gimple_seq *code);

// The value of SOURCE if it is invariant, or null. Emits nothing.
tree constant_value(const model::expression &source, const bindings &variables);

// VALUE converted to TYPE as by a cast in C.
tree lower_conversion(tree type, tree value, gimple_seq *code);

// Whether ADDRESS is that of a variable which an expression has named.
bool is_model_symbol(tree address);

// Whether LEFT and RIGHT are the addresses of such a variable and of another one. GCC allows for
// one being an alias of the other; a model names no variable that has aliases.
bool are_distinct_symbols(tree left, tree right);

// The declaration of the library's function SYMBOL. It is given TYPE if the program has none.
tree library_function(const std::string &symbol, tree type);

} // namespace rcopt
