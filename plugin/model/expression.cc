// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/expression.h"

#include "support/text.h"

namespace rcopt::model {
namespace {

using form = expression::form;

// Also bounds the depth of the recursion over an expression.
constexpr size_t max_expression_length = 1000;

// In the order of `scalar`.
const std::vector<std::string> scalar_names = {"bool", "i8",  "i16", "i32", "i64", "long",
                                               "iptr", "u8",  "u16", "u32", "u64", "ulong",
                                               "uptr", "f32", "f64", "ptr"};

bool is_whole(scalar type) {
  return is_integer(type) || type == scalar::number;
}
bool is_arithmetic(scalar type) {
  return is_whole(type) || is_floating(type);
}
bool is_boolean(scalar type) {
  return type == scalar::boolean;
}
bool is_anything(scalar) {
  return true;
}

struct binary_operator {
  std::string_view spelling;
  int precedence;
  tree_code code;
  bool (*accepts)(scalar);
};

// A spelling comes before its own prefixes.
constexpr binary_operator binary_operators[] = {
    {"||", 1, BIT_IOR_EXPR, is_boolean},     {"&&", 2, BIT_AND_EXPR, is_boolean},
    {"<<", 7, LSHIFT_EXPR, is_whole},        {">>", 7, RSHIFT_EXPR, is_whole},
    {"==", 3, EQ_EXPR, is_anything},         {"!=", 3, NE_EXPR, is_anything},
    {"<=", 3, LE_EXPR, is_arithmetic},       {">=", 3, GE_EXPR, is_arithmetic},
    {"<", 3, LT_EXPR, is_arithmetic},        {">", 3, GT_EXPR, is_arithmetic},
    {"|", 4, BIT_IOR_EXPR, is_whole},        {"^", 5, BIT_XOR_EXPR, is_whole},
    {"&", 6, BIT_AND_EXPR, is_whole},        {"+", 8, PLUS_EXPR, is_arithmetic},
    {"-", 8, MINUS_EXPR, is_arithmetic},     {"*", 9, MULT_EXPR, is_arithmetic},
    {"/", 9, TRUNC_DIV_EXPR, is_arithmetic}, {"%", 9, TRUNC_MOD_EXPR, is_whole},
};

const std::map<std::string, tree_code> overflow_tests = {
    {"add_overflows", PLUS_EXPR}, {"sub_overflows", MINUS_EXPR}, {"mul_overflows", MULT_EXPR}};

const std::map<std::string, expression> named_constants = {
    {"true", {form::constant, scalar::boolean, {}, ERROR_MARK, "1"}},
    {"false", {form::constant, scalar::boolean, {}, ERROR_MARK, "0"}},
    {"null", {form::constant, scalar::ptr, {}, ERROR_MARK, "0"}},
    {"ptrsize", {form::pointer_size, scalar::number}},
    {"big_endian", {form::big_endian, scalar::boolean}},
};

// Parses by recursive descent, and checks the type of each node as it builds it.
class parser {
public:
  parser(const std::string &text, const value &entry, const scope &variables)
      : m_text(text), m_entry(entry), m_variables(variables) {}

  expression whole(std::optional<scalar> wanted) {
    if (m_text.size() > max_expression_length)
      m_entry.fail(format("an expression may have at most %zu characters", max_expression_length));
    expression result = conditional();
    if (!rest().empty())
      fail("unexpected '" + std::string(rest()) + "'");
    return wanted ? with_type(result, *wanted) : settled(result);
  }

private:
  [[noreturn]] void fail(const std::string &message) const {
    m_entry.fail(message + " in the expression '" + m_text + "'");
  }

  std::string_view rest() {
    while (m_position < m_text.size() && ISSPACE(m_text[m_position]))
      m_position++;
    return std::string_view(m_text).substr(m_position);
  }

  bool accept(std::string_view token) {
    if (!starts_with(rest(), token))
      return false;
    m_position += token.size();
    return true;
  }

  void expect(const std::string &token) {
    if (!accept(token))
      fail("expected '" + token + "'");
  }

  // A name or a number.
  std::string word() {
    const std::string_view text = rest();
    const auto end =
        std::find_if(text.begin(), text.end(), [](char c) { return !ISIDNUM(c) && c != '.'; });
    if (end == text.begin())
      fail("expected a name or a number");
    m_position += end - text.begin();
    return {text.begin(), end};
  }

  expression with_type(expression node, scalar type) const {
    if (node.type == type)
      return node;
    if (node.type != scalar::number || !is_arithmetic(type))
      fail("expected " + name_of(type) + " but found " + name_of(node.type));
    if (is_floating(type))
      return {form::conversion, type, {settled(node)}};
    node.type = type;
    for (expression &operand : node.operands)
      if (operand.type == scalar::number)
        operand = with_type(operand, type);
    return node;
  }

  expression settled(const expression &node) const {
    return node.type == scalar::number ? with_type(node, scalar::i64) : node;
  }

  expression checked(const expression &node, bool (*accepts)(scalar), std::string_view user) const {
    if (!accepts(node.type))
      fail("'" + std::string(user) + "' does not take " + name_of(node.type));
    return node;
  }

  std::vector<expression> unified(const expression &left, const expression &right) const {
    const scalar type = left.type == scalar::number ? right.type : left.type;
    return {with_type(left, type), with_type(right, type)};
  }

  expression conditional() {
    const expression test = binary(1);
    if (!accept("?"))
      return test;
    const expression taken = conditional();
    expect(":");
    const std::vector<expression> arms = unified(taken, conditional());
    return {form::operation,
            arms[0].type,
            {with_type(test, scalar::boolean), arms[0], arms[1]},
            COND_EXPR};
  }

  const binary_operator *next_operator() {
    for (const binary_operator &candidate : binary_operators)
      if (starts_with(rest(), candidate.spelling))
        return &candidate;
    return nullptr;
  }

  expression binary(int min_precedence) {
    expression left = unary();
    for (const binary_operator *op; (op = next_operator()) && op->precedence >= min_precedence;) {
      accept(op->spelling);
      left = combine(*op, left, binary(op->precedence + 1));
    }
    return left;
  }

  expression combine(const binary_operator &op, const expression &left,
                     const expression &right) const {
    if (op.code == PLUS_EXPR && left.type == scalar::ptr)
      return {form::operation,
              scalar::ptr,
              {left, settled(checked(right, is_whole, op.spelling))},
              POINTER_PLUS_EXPR};
    const std::vector<expression> both = unified(left, right);
    const scalar type = checked(both[0], op.accepts, op.spelling).type;
    if (TREE_CODE_CLASS(op.code) == tcc_comparison)
      return {form::operation, scalar::boolean, {settled(both[0]), settled(both[1])}, op.code};
    const bool divides_reals = op.code == TRUNC_DIV_EXPR && is_floating(type);
    return {form::operation, type, both, divides_reals ? RDIV_EXPR : op.code};
  }

  static expression apply(tree_code code, const expression &operand) {
    return {form::operation, operand.type, {operand}, code};
  }

  expression unary() {
    if (accept("-"))
      return apply(NEGATE_EXPR, checked(unary(), is_arithmetic, "-"));
    if (accept("!"))
      return apply(BIT_NOT_EXPR, checked(unary(), is_boolean, "!"));
    if (accept("~"))
      return apply(BIT_NOT_EXPR, checked(unary(), is_whole, "~"));
    if (accept("&"))
      return {form::symbol, scalar::ptr, {}, ERROR_MARK, word()};
    if (starts_with(rest(), "("))
      return argument();
    if (accept("'"))
      return character();
    if (accept("\""))
      return string();
    const std::string name = word();
    if (ISDIGIT(name[0]))
      return number(name);
    if (m_variables.count(name))
      return {form::variable, m_variables.at(name), {}, ERROR_MARK, name};
    return named_constants.count(name) ? named_constants.at(name) : call(name);
  }

  expression character() {
    if (m_position == m_text.size())
      fail("expected a character");
    const unsigned char code = m_text[m_position++];
    expect("'");
    return number(std::to_string(code));
  }

  expression string() {
    const size_t start = m_position;
    m_position = std::min(m_text.find('"', start), m_text.size());
    const std::string characters = m_text.substr(start, m_position - start);
    expect("\"");
    return {form::string, scalar::ptr, {}, ERROR_MARK, characters};
  }

  expression number(const std::string &digits) const {
    const bool is_real = digits.find('.') != std::string::npos;
    char *end = nullptr;
    errno = 0;
    if (is_real)
      strtod(digits.c_str(), &end);
    else
      strtoull(digits.c_str(), &end, 0);
    if (*end || errno)
      fail("'" + digits + "' is not a number of at most 64 bits");
    return {form::constant, is_real ? scalar::f64 : scalar::number, {}, ERROR_MARK, digits};
  }

  expression argument() {
    expect("(");
    const expression inner = conditional();
    expect(")");
    return inner;
  }

  scalar type_argument() {
    expect("<");
    const std::string name = word();
    if (!scalar_named(name))
      fail("unknown type '" + name + "'" + spelling_hint(name, scalar_names));
    expect(">");
    return *scalar_named(name);
  }

  expression call(const std::string &name) {
    if (const std::optional<scalar> type = scalar_named(name))
      return conversion(*type, settled(argument()));
    if (name == "load")
      return {form::load, type_argument(), {with_type(argument(), scalar::ptr)}};
    if (name == "bits")
      return bit_cast();
    if (name == "fits")
      return range_test();
    if (name == "abs")
      return apply(ABS_EXPR, checked(argument(), is_floating, name));
    if (name == "is_nan" || name == "is_finite")
      return {name == "is_nan" ? form::nan_test : form::finite_test,
              scalar::boolean,
              {checked(argument(), is_floating, name)}};
    if (overflow_tests.count(name))
      return overflow_test(name);
    fail("unknown name '" + name + "'");
  }

  expression conversion(scalar type, const expression &operand) const {
    if ((type == scalar::ptr && is_floating(operand.type)) ||
        (operand.type == scalar::ptr && is_floating(type)))
      fail("cannot convert " + name_of(operand.type) + " to " + name_of(type));
    return {form::conversion, type, {operand}};
  }

  expression bit_cast() {
    static const std::map<scalar, scalar> same_width = {{scalar::f32, scalar::u32},
                                                        {scalar::u32, scalar::f32},
                                                        {scalar::f64, scalar::u64},
                                                        {scalar::u64, scalar::f64}};
    const scalar type = type_argument();
    if (!same_width.count(type))
      fail("'bits' gives f32, f64, u32 or u64");
    return {form::bit_cast, type, {with_type(argument(), same_width.at(type))}};
  }

  expression range_test() {
    expression test = {form::range_test, scalar::boolean};
    test.tested = type_argument();
    if (!is_integer(test.tested))
      fail("'fits' needs an integer type");
    test.operands = {settled(checked(argument(), is_arithmetic, "fits"))};
    return test;
  }

  expression overflow_test(const std::string &name) {
    expect("(");
    const expression left = conditional();
    expect(",");
    const std::vector<expression> both = unified(left, conditional());
    expect(")");
    return {form::overflow_test,
            scalar::boolean,
            {checked(both[0], is_integer, name), both[1]},
            overflow_tests.at(name)};
  }

  const std::string &m_text;
  const value &m_entry;
  const scope &m_variables;
  size_t m_position = 0;
};

} // namespace

std::optional<scalar> scalar_named(std::string_view name) {
  const auto found = std::find(scalar_names.begin(), scalar_names.end(), name);
  if (found == scalar_names.end())
    return std::nullopt;
  return scalar(found - scalar_names.begin());
}

const std::string &name_of(scalar type) {
  static const std::string number = "a whole number";
  return type == scalar::number ? number : scalar_names[size_t(type)];
}

scalar read_scalar(const value &entry) {
  return scalar(entry.one_of(scalar_names));
}

bool is_integer(scalar type) {
  return type >= scalar::i8 && type <= scalar::uptr;
}

bool is_floating(scalar type) {
  return type == scalar::f32 || type == scalar::f64;
}

expression read_expression(const value &entry, const scope &variables,
                           std::optional<scalar> wanted) {
  return read_expression(entry.text(), entry, variables, wanted);
}

expression read_expression(const std::string &text, const value &entry, const scope &variables,
                           std::optional<scalar> wanted) {
  return parser(text, entry, variables).whole(wanted);
}

} // namespace rcopt::model
