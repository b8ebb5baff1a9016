// SPDX-License-Identifier: GPL-3.0-or-later
#include "analysis/lower-expression.h"

#include "support/passes.h"

namespace rcopt {
namespace {

using model::expression;
using model::scalar;
using form = expression::form;

// The program's declaration of SYMBOL, or a new external one. Being artificial keeps a new one out
// of the link-time comparison of types.
tree library_symbol(const std::string &symbol, tree_code code, tree type) {
  static std::map<std::string, tree> declared;
  tree name = get_identifier(symbol.c_str());
  if (symtab_node *known = symtab_node::get_for_asmname(name))
    return known->decl;
  tree &decl = declared[symbol];
  if (!decl) {
    decl = keep_alive(build_decl(BUILTINS_LOCATION, code, name, type));
    SET_DECL_ASSEMBLER_NAME(decl, name);
    TREE_PUBLIC(decl) = DECL_EXTERNAL(decl) = DECL_ARTIFICIAL(decl) = TREE_ADDRESSABLE(decl) = 1;
    DECL_VISIBILITY_SPECIFIED(decl) = 1;
  }
  return decl;
}

std::unordered_set<unsigned> named_symbols;

tree variable_at(tree address) {
  tree variable = TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
  return variable && VAR_P(variable) ? variable : NULL_TREE;
}

tree address_of_symbol(const std::string &symbol) {
  tree decl = library_symbol(symbol, VAR_DECL, build_array_type(char_type_node, NULL_TREE));
  if (VAR_P(decl))
    varpool_node::get_create(decl);
  named_symbols.insert(DECL_UID(decl));
  TREE_ADDRESSABLE(decl) = 1;
  return build_fold_addr_expr(decl);
}

tree constant(const std::string &digits, tree type) {
  if (!SCALAR_FLOAT_TYPE_P(type))
    return build_int_cstu(type, strtoull(digits.c_str(), nullptr, 0));
  REAL_VALUE_TYPE real;
  real_from_string3(&real, digits.c_str(), TYPE_MODE(type));
  return build_real(type, real);
}

combined_fn checked_arithmetic(tree_code code) {
  return code == PLUS_EXPR    ? CFN_ADD_OVERFLOW
         : code == MINUS_EXPR ? CFN_SUB_OVERFLOW
                              : CFN_MUL_OVERFLOW;
}

class lowering {
public:
  lowering(const bindings &variables, gimple_seq *code) : m_variables(variables), m_code(code) {}

  tree value(const expression &node) {
    tree type = type_of(node.type);
    switch (node.shape) {
    case form::constant:
      return constant(node.text, type);
    case form::string:
      return build_string_literal(node.text.size() + 1, node.text.c_str());
    case form::pointer_size:
      return build_int_cst(type, POINTER_SIZE_UNITS);
    case form::big_endian:
      return constant_boolean_node(BYTES_BIG_ENDIAN, type);
    case form::variable:
      return lower_conversion(type, m_variables.at(node.text), m_code);
    case form::symbol:
      return address_of_symbol(node.text);
    case form::operation:
      return operation(node.code, type, operands(node));
    case form::overflow_test:
      return overflows(node.code, operands(node));
    case form::conversion:
      return lower_conversion(type, value(node.operands[0]), m_code);
    case form::bit_cast:
      return gimple_build(m_code, VIEW_CONVERT_EXPR, type, value(node.operands[0]));
    case form::load:
      return load(place(node));
    case form::range_test:
      return fits(type_of(node.tested), value(node.operands[0]));
    case form::nan_test:
      return is_nan(value(node.operands[0]));
    case form::finite_test:
      return is_finite(value(node.operands[0]));
    }
    gcc_unreachable();
  }

  // An offset of type `char *` makes the access alias everything.
  tree place(const expression &node) {
    const expression *address = &node.operands[0];
    tree any_object = build_pointer_type(char_type_node);
    tree offset = build_zero_cst(any_object);
    if (address->code == POINTER_PLUS_EXPR)
      if (tree distance = constant_value(address->operands[1], m_variables)) {
        offset = fold_convert(any_object, distance);
        address = &address->operands[0];
      }
    return fold_build2(MEM_REF, type_of(node.type), unshare_expr(value(*address)), offset);
  }

private:
  std::vector<tree> operands(const expression &node) {
    std::vector<tree> values;
    for (const expression &operand : node.operands)
      values.push_back(value(operand));
    return values;
  }

  tree test(tree_code code, tree left, tree right) {
    return gimple_build(m_code, code, boolean_type_node, left, right);
  }

  tree operation(tree_code code, tree type, const std::vector<tree> &values) {
    const bool could_overflow = INTEGRAL_TYPE_P(type) && !TYPE_UNSIGNED(type);
    if (could_overflow && code == NEGATE_EXPR)
      return operation(MINUS_EXPR, type, {build_zero_cst(type), values[0]});
    if (could_overflow && (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR))
      return checked(REALPART_EXPR, code, values);
    if ((code == EQ_EXPR || code == NE_EXPR) && are_distinct_symbols(values[0], values[1]))
      return constant_boolean_node(code == NE_EXPR, type);
    if (code == POINTER_PLUS_EXPR)
      return gimple_build(m_code, code, type, values[0],
                          lower_conversion(sizetype, values[1], m_code));
    if (values.size() == 1)
      return gimple_build(m_code, code, type, values[0]);
    if (values.size() == 2)
      return gimple_build(m_code, code, type, values[0], values[1]);
    return gimple_build(m_code, code, type, values[0], values[1], values[2]);
  }

  // The wrapped result or the overflow flag. GCC merges the two calls where both are wanted, and
  // makes plain arithmetic of one whose flag is unused.
  tree checked(tree_code part, tree_code code, const std::vector<tree> &values) {
    tree type = TREE_TYPE(values[0]);
    tree pair = gimple_build(m_code, checked_arithmetic(code), build_complex_type(type), values[0],
                             values[1]);
    return gimple_build(m_code, part, type, pair);
  }

  tree overflows(tree_code code, const std::vector<tree> &values) {
    return lower_conversion(boolean_type_node, checked(IMAGPART_EXPR, code, values), m_code);
  }

  tree load(tree reference) {
    if (tree known = fold_const_aggregate_ref(reference); known && is_gimple_min_invariant(known))
      return known;
    tree result = make_ssa_name(TREE_TYPE(reference));
    gimple_seq_add_stmt_without_update(m_code, gimple_build_assign(result, reference));
    return result;
  }

  tree fits(tree type, tree number) {
    tree given = TREE_TYPE(number);
    if (SCALAR_FLOAT_TYPE_P(given)) {
      // The lowest value and the first one too high are powers of two, so both are exact.
      REAL_VALUE_TYPE limit;
      real_2expN(&limit, TYPE_PRECISION(type) - !TYPE_UNSIGNED(type), TYPE_MODE(given));
      tree lowest = build_real_from_int_cst(given, TYPE_MIN_VALUE(type));
      tree not_too_low = test(UNGE_EXPR, number, lowest);
      return test(BIT_AND_EXPR, not_too_low, test(LT_EXPR, number, build_real(given, limit)));
    }
    tree converted = lower_conversion(type, number, m_code);
    tree survives = test(EQ_EXPR, lower_conversion(given, converted, m_code), number);
    if (TYPE_UNSIGNED(type) == TYPE_UNSIGNED(given))
      return survives;
    tree signed_one = TYPE_UNSIGNED(given) ? converted : number;
    return test(BIT_AND_EXPR, survives,
                test(GE_EXPR, signed_one, build_zero_cst(TREE_TYPE(signed_one))));
  }

  tree is_nan(tree number) { return test(UNORDERED_EXPR, number, number); }

  tree is_finite(tree number) {
    tree type = TREE_TYPE(number);
    REAL_VALUE_TYPE largest;
    real_maxval(&largest, 0, TYPE_MODE(type));
    return test(LE_EXPR, gimple_build(m_code, ABS_EXPR, type, number), build_real(type, largest));
  }

  const bindings &m_variables;
  gimple_seq *m_code;
};

} // namespace

tree type_of(scalar type) {
  const auto integer = [&](unsigned bits) {
    return build_nonstandard_integer_type(bits, type >= scalar::u8);
  };
  switch (type) {
  case scalar::boolean:
    return boolean_type_node;
  case scalar::i8:
  case scalar::u8:
    return integer(8);
  case scalar::i16:
  case scalar::u16:
    return integer(16);
  case scalar::i32:
  case scalar::u32:
    return integer(32);
  case scalar::i64:
  case scalar::u64:
  case scalar::number:
    return integer(64);
  case scalar::c_long:
  case scalar::c_ulong:
    return integer(TYPE_PRECISION(long_integer_type_node));
  case scalar::iptr:
  case scalar::uptr:
    return integer(POINTER_SIZE);
  case scalar::f32:
    return float_type_node;
  case scalar::f64:
    return double_type_node;
  case scalar::ptr:
    return ptr_type_node;
  }
  gcc_unreachable();
}

tree lower_expression(const expression &source, const bindings &variables, gimple_seq *code) {
  return lowering(variables, code).value(source);
}

tree lower_place(const expression &place, const bindings &variables, gimple_seq *code) {
  return lowering(variables, code).place(place);
}

tree constant_value(const expression &source, const bindings &variables) {
  gimple_seq code = nullptr;
  tree result = lower_expression(source, variables, &code);
  gimple_seq_discard(code);
  return is_gimple_min_invariant(result) ? result : NULL_TREE;
}

tree lower_conversion(tree type, tree value, gimple_seq *code) {
  tree given = TREE_TYPE(value);
  if (useless_type_conversion_p(type, given))
    return value;
  if (TREE_CODE(type) == BOOLEAN_TYPE)
    return gimple_build(code, NE_EXPR, type, value, build_zero_cst(given));
  if (SCALAR_FLOAT_TYPE_P(type) != SCALAR_FLOAT_TYPE_P(given))
    return gimple_build(code, SCALAR_FLOAT_TYPE_P(type) ? FLOAT_EXPR : FIX_TRUNC_EXPR, type, value);
  if (POINTER_TYPE_P(type) != POINTER_TYPE_P(given))
    value = gimple_convert(code, pointer_sized_int_node, value);
  return gimple_convert(code, type, value);
}

bool is_model_symbol(tree address) {
  tree variable = variable_at(address);
  return variable && named_symbols.count(DECL_UID(variable));
}

bool are_distinct_symbols(tree left, tree right) {
  return variable_at(left) && variable_at(right) && variable_at(left) != variable_at(right) &&
         (is_model_symbol(left) || is_model_symbol(right));
}

tree library_function(const std::string &symbol, tree type) {
  return library_symbol(symbol, FUNCTION_DECL, type);
}

} // namespace rcopt
